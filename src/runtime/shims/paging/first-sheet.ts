import { messageOf, RequestError } from '../../errors.ts';
import type { PageSize, PagingPlan } from '../../plan/collection.ts';
import type { OperationPlan } from '../../plan/operation.ts';
import type { Address, Sheet } from './sheet.ts';
import { NotAPageError } from './sheet-reader.ts';
import { isRefusal, type PageSource } from './source.ts';

/** The size that most APIs allow. */
const USUAL_SIZE = 100;
const LARGE_SIZE = 1000;
/** Where a size is all there is, one page must hold the collection. */
const WHOLE_COLLECTION_SIZE = 10_000;

/** The size that each operation settled for after it refused a larger one. */
const acceptedSizes = new WeakMap<OperationPlan, number>();

/** The page size to ask for first. */
export function chooseSize(
  { paging, operation, call }: PageSource,
  wanted: number | undefined,
): number | undefined {
  if (!paging.size) return undefined;
  const { maximum, enumerated } = paging.size;
  if (enumerated) return maximum;
  let ideal = wanted === undefined ? LARGE_SIZE : Math.min(Math.max(wanted + 1, USUAL_SIZE), LARGE_SIZE);
  if (paging.style === 'none')
    ideal = maximum ? Math.max(call.limits.maxRows, LARGE_SIZE) : WHOLE_COLLECTION_SIZE;
  return Math.min(ideal, maximum ?? ideal, acceptedSizes.get(operation) ?? ideal);
}

/** With no position at all, an API gives its first page wherever it starts counting. */
function openingPositions(paging: PagingPlan): Address['at'][] {
  if (paging.style === 'cursor' && paging.start !== undefined)
    return [{ input: paging.input, value: paging.start }];
  if (paging.style !== 'page' && paging.style !== 'offset') return [undefined];
  const { input, first, required } = paging;
  if (first !== undefined) return [{ input, value: first }];
  // Some need a number though their spec says that they don't.
  const usual = { input, value: paging.style === 'page' ? 1 : 0 };
  return required ? [0, 1].map((value) => ({ input, value })) : [undefined, usual];
}

/** The next size to try after `size` was turned down. At the last, the API chooses. */
function smallerSize(size: number, plan: PageSize, complaint: string): number | undefined {
  const stated = /(?:max\w*|most|exceed|than|to|and|<=?)\D{0,20}(\d+)/i.exec(
    complaint.replace(/\b4\d\d\b/, ''),
  );
  const isAboutSize = /limit|size|max|exceed|large|big|many|per.?page|count|range/i.test(complaint);
  const steps = isAboutSize ? [Number(stated?.[1]), LARGE_SIZE, USUAL_SIZE, 50] : [USUAL_SIZE];
  const fallbacks = plan.required ? [plan.default ?? 20, 10, 1] : [];
  return [...(plan.enumerated ? [] : steps), ...fallbacks].find((step) => step > 0 && step < size);
}

function mayBeAboutSize(error: unknown): boolean {
  if (error instanceof NotAPageError) return true;
  if (!(error instanceof RequestError)) return false;
  return (
    error.status === 500 ||
    (error.status !== 404 && isRefusal(error)) ||
    (error.status === 403 && /size|limit/i.test(error.message))
  );
}

function blames(error: unknown, size: PageSize | undefined): boolean {
  const name = size && (size.input.in === 'body' ? size.input.path.at(-1) : size.input.name);
  return name !== undefined && messageOf(error).includes(name);
}

type Attempt = { sheet: Sheet } | { error: unknown };

async function attemptSize(source: PageSource, size: number | undefined): Promise<Attempt> {
  let attempt: Attempt = { error: undefined };
  for (const at of openingPositions(source.paging)) {
    try {
      const sheet = await source.fetch({ size, at });
      attempt = { sheet };
      if (sheet.rows.length > 0 || (!at && sheet.hints.total === 0)) break;
    } catch (error) {
      if (!mayBeAboutSize(error) && !isRefusal(error)) throw error;
      if ('error' in attempt) attempt = { error };
      if (blames(error, source.paging.size)) break;
    }
  }
  return attempt;
}

/** The first page, at the largest size that the API takes. A size that is too large may get an error or no rows. */
export async function fetchFirstSheet(source: PageSource, firstSize: number | undefined): Promise<Sheet> {
  const plan = source.paging.size;
  let empty: Sheet | undefined;
  let wasRefused = false;
  for (let size = firstSize; ; ) {
    const attempt = await attemptSize(source, size);
    if ('sheet' in attempt) {
      const { rows, hints } = attempt.sheet;
      if (rows.length > 0 && wasRefused && size !== undefined) acceptedSizes.set(source.operation, size);
      if (rows.length > 0 || empty || hints.total === 0 || hints.link || hints.token) return attempt.sheet;
      empty = attempt.sheet;
    } else if (!mayBeAboutSize(attempt.error)) throw attempt.error;

    wasRefused = 'error' in attempt && isRefusal(attempt.error);
    const complaint = 'error' in attempt ? messageOf(attempt.error) : '';
    const last = plan?.required ? 1 : undefined;
    if (!plan || size === undefined || size === last) {
      if (empty) return empty;
      throw 'error' in attempt ? attempt.error : undefined;
    }
    size = empty ? last && Math.min(size, 10) : (smallerSize(size, plan, complaint) ?? last);
  }
}

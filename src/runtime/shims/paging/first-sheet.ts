import { messageOf, RequestError } from '../../errors.ts';
import type { PageSize, PagingPlan } from '../../plan/collection.ts';
import { isNumbered } from '../../plan/collection.ts';
import { inputName } from '../../plan/inputs.ts';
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

/** Whether the API refuses a size that is too large, so that one which it takes is not silently cut. */
export function refusesLargeSizes({ operation }: PageSource): boolean {
  return acceptedSizes.has(operation);
}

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
function openingPositions(paging: PagingPlan, afterEmpty: boolean): Address['at'][] {
  if (paging.style === 'cursor' && paging.start !== undefined)
    return [{ input: paging.input, value: paging.start }];
  if (!isNumbered(paging)) return [undefined];
  const { input, first, required } = paging;
  const numbers = (first === undefined ? [0, 1] : [first]).map((value) => ({ input, value }));
  if (required || first !== undefined) return numbers;
  // Some need a number though their spec says that they don't.
  return afterEmpty ? [undefined] : [undefined, ...numbers];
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
  return size !== undefined && messageOf(error).includes(inputName(size.input));
}

/** Whether a first page can be believed. One that is merely empty may mean that the request was not understood. */
function isCredible({ rows, hints, address }: Sheet): boolean {
  const saysEmpty = hints.total === 0 && address.at?.value !== 0;
  return rows.length > 0 || saysEmpty || (hints.link ?? hints.token) !== undefined;
}

/** The first credible page at one of `positions`, or else an empty one. It throws if all were turned down. */
async function fetchAtSize(
  source: PageSource,
  size: number | undefined,
  positions: Address['at'][],
): Promise<Sheet> {
  let empty: Sheet | undefined;
  let failure: unknown;
  for (const at of positions) {
    try {
      const sheet = await source.fetch({ size, at });
      if (isCredible(sheet)) return sheet;
      empty ??= sheet;
    } catch (error) {
      if (!mayBeAboutSize(error) && !isRefusal(error)) throw error;
      // An optional number is left out first, and no number mends a missing collection or a broken server.
      const isAboutPosition = at !== undefined || (isRefusal(error) && error.status !== 404);
      if (!empty && (!isAboutPosition || blames(error, source.paging.size))) throw error;
      failure = error;
    }
  }
  if (!empty) throw failure;
  return empty;
}

/** The first page, at the largest size that the API takes. A size that is too large may get an error or no rows. */
export async function fetchFirstSheet(source: PageSource, size: number | undefined): Promise<Sheet> {
  const { paging, operation } = source;
  const smallest = paging.size?.required ? 1 : undefined;
  const canShrink = size !== undefined && size !== smallest;
  try {
    const sheet = await fetchAtSize(source, size, openingPositions(paging, false));
    if (isCredible(sheet) || !canShrink) return sheet;
    const modest = smallest && Math.min(size, 10);
    return await fetchAtSize(source, modest, openingPositions(paging, true)).catch((error) => {
      if (isRefusal(error)) return sheet;
      throw error;
    });
  } catch (error) {
    if (!paging.size || !canShrink || !mayBeAboutSize(error)) throw error;
    const sheet = await fetchFirstSheet(source, smallerSize(size, paging.size, messageOf(error)) ?? smallest);
    if (isRefusal(error) && sheet.address.size !== undefined)
      acceptedSizes.set(operation, sheet.address.size);
    return sheet;
  }
}

import { counted } from '../../text.ts';
import { refusesLargeSizes } from './first-sheet.ts';
import { promisesMore } from './hints.ts';
import type { Sheet } from './sheet.ts';
import type { PageSource } from './source.ts';

const DEFAULT_SIZES = [5, 10, 12, 15, 16, 24, 30, 48, 60, 75, 80];
const SMALL_CEILINGS = [20, 25, 40];

/** Whether a page of this many rows may have been cut to a limit. People choose round numbers for those. */
export function looksLikeCap(count: number): boolean {
  return DEFAULT_SIZES.includes(count) || looksLikeCeiling(count);
}

/** The same, for a limit that holds however many rows are asked for. */
function looksLikeCeiling(count: number): boolean {
  const isPowerOfTwo = count >= 32 && (count & (count - 1)) === 0;
  return (
    SMALL_CEILINGS.includes(count) || (count > 0 && count % 50 === 0) || count % 100 === 99 || isPowerOfTwo
  );
}

export function saysMore({ hints, rows }: Sheet): boolean {
  return promisesMore(hints, rows.length) || (hints.more === undefined && (hints.pages ?? 0) > 1);
}

/** Whether there is evidence that a paged API's first page is all there is, when no second can be had. */
export async function isWhole(sheet: Sheet, source: PageSource): Promise<boolean> {
  const { hints, rows, address } = sheet;
  const count = rows.length;
  if (saysMore(sheet)) return false;
  if (count === 0 || hints.more === false || hints.endsChain || hints.pages === 1) return true;

  const asked = address.size ?? source.fixedSize;
  if (count === asked) return false;
  // It sent far more than it was asked for, so it doesn't page at all.
  if (count > Math.max(asked ?? count, 250) && count % 500 !== 0) return true;
  const applied = hints.size ?? source.paging.size?.default ?? 0;
  if (count < Math.min(applied, asked ?? applied)) return true;
  if (count === hints.size) return hints.total === count;
  return count === 1 || (await otherSizesShowEnd(sheet, source));
}

/** Asks for the same page a row shorter and a row longer. A cap of any length looks like the end without this. */
async function otherSizesShowEnd({ hints, rows, address }: Sheet, source: PageSource): Promise<boolean> {
  const count = rows.length;
  const { size } = source.paging;
  const isRound = looksLikeCap(count) || count === size?.default;
  if (!size) return hints.total === count || (count < (source.fixedSize ?? 0) && !isRound);

  const fewer = await source.probe({ ...address, size: count - 1 });
  const heedsSize = fewer?.rows.length === count - 1;
  // It says so when it cuts a page, and its total is not just the page's.
  if (heedsSize && saysMore(fewer)) return true;
  if (hints.total === count && !heedsSize) return true;

  const isUnderLimit =
    count < (address.size ?? 0) && (size.maximum !== undefined || refusesLargeSizes(source));
  if (!isUnderLimit || looksLikeCeiling(count) || (isRound && !heedsSize)) return false;
  // Some APIs answer a size that is too large with their default.
  return !heedsSize || (await source.probe({ ...address, size: count + 1 }))?.rows.length === count;
}

export function noSecondPage({ rows, hints }: Sheet, reason: string): string {
  const total = Math.max(hints.total ?? 0, hints.count ?? 0);
  const given = counted(rows.length, 'row');
  const extent =
    total > rows.length ? `${given} of ${counted(total, 'row')}` : `${given}, and more may follow`;
  return `The API gave ${extent}, but ${reason}. Narrow the call with the API's own filters, or set "paging" in the config.`;
}

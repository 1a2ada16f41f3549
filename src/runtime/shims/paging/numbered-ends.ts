import { RequestError } from '../../errors.ts';
import type { NumberedPositioning } from '../../plan/collection.ts';
import { inputLabel } from '../../plan/inputs.ts';
import { counted } from '../../text.ts';
import { promisesMore } from './hints.ts';
import type { Numbering } from './numbering.ts';
import type { ReadAhead } from './read-ahead.ts';
import type { Reading } from './reading.ts';
import type { Sheet } from './sheet.ts';
import { isWhole, looksLikeCap, noSecondPage } from './single-page.ts';
import type { PageSource } from './source.ts';

/** Far enough to be past the end of any collection that a call can read. */
const FAR_AHEAD = 100_000;
/** APIs that let a caller page only so deep stop at a multiple of this. */
const WINDOW_UNIT = 500;

const TOO_ALIKE = 'The rows are too alike to show how the API counts its pages. Set "paging" in the config.';

/** The extra requests and the reasoning that decide whether a numbered walk has really ended. */
export class NumberedEnds {
  readonly #first: Sheet;
  readonly #pages: ReadAhead;
  readonly #source: PageSource;
  readonly #reading: Reading;
  #repeatsAreReal = false;

  constructor(first: Sheet, pages: ReadAhead, source: PageSource, reading: Reading) {
    this.#first = first;
    this.#pages = pages;
    this.#source = source;
    this.#reading = reading;
  }

  /** Whether a page that repeats an earlier one is what this API gives for any position past the end. */
  async repeatsForever(sheet: Sheet, position: number, distance: number): Promise<boolean> {
    if (this.#repeatsAreReal) return false;
    const { identity } = this.#reading;
    try {
      const far = await this.#source.fetch(this.#pages.address(position + FAR_AHEAD * distance));
      this.#repeatsAreReal = !identity.same(far.rows, sheet.rows);
    } catch (error) {
      if (!(error instanceof RequestError) || error.status === undefined) throw error;
      this.#repeatsAreReal = error.status === 404 || identity.isPeriodic(sheet.rows);
    }
    return !this.#repeatsAreReal;
  }

  /** Why the page that keeps coming back may not be the last. */
  async whyRepeatIsNoEnd(last: Sheet, next: Numbering, isShort: boolean): Promise<string | undefined> {
    const { count, matchesTotal } = this.#reading;
    if (matchesTotal || (isShort && !last.hints.more) || (await this.isProvedLast(last, next)))
      return undefined;
    return count === this.#first.rows.length
      ? noSecondPage(this.#first, 'it gives the same rows whichever page is asked for')
      : `After ${counted(count, 'row')} the API gave the same page again, though more may follow.`;
  }

  /** Whether a page that may be full is the last, when the API would treat the next alike if it only paged so deep. */
  async isProvedLast(last: Sheet, next: Numbering): Promise<boolean> {
    const { count } = this.#reading;
    const { hints, rows } = last;
    if (count === this.#first.rows.length)
      return (await isWhole(this.#first, this.#source)) || this.#endsInSmallerPages(last, next);
    if (promisesMore(hints, count) || count % WINDOW_UNIT === 0) return false;
    const isSaid = hints.more === false || hints.endsChain || hints.pages === count / rows.length;
    return isSaid || this.#endsInSmallerPages(last, next);
  }

  /** Whether, at a size that leaves the last page short, that page ends on the same row. */
  async #endsInSmallerPages({ rows }: Sheet, { stride, position }: Numbering): Promise<boolean> {
    const { count, identity } = this.#reading;
    let size = rows.length - 1;
    while (size > 1 && count % size === 0) size--;
    if (stride !== 'page' || !this.#source.paging.size || size < 2 || count % rows.length !== 0) return false;
    const firstNumber = position - count / rows.length;
    const rest = await this.#source.probe(this.#pages.address(firstNumber + Math.floor(count / size), size));
    return rest !== undefined && identity.same(rest.rows, rows.slice(-(count % size)));
  }

  /** Where pages can look the same anyway, page 1 looks like the first page even if it is the second. */
  distrustLikeness(next?: Sheet): void {
    const { identity } = this.#reading;
    const { rows } = this.#first;
    if (identity.hasIds || (!next?.rows.length && !looksLikeCap(rows.length))) return;
    if (identity.isPeriodic(rows) || identity.opensWith(next?.rows ?? [], rows))
      this.#reading.doubt ??= TOO_ALIKE;
  }

  /** There is no page 0, or pages of one row end where the count says they should. */
  async settleLikeness(): Promise<void> {
    const { count, doubt, matchesTotal } = this.#reading;
    if (doubt !== TOO_ALIKE || matchesTotal) return;
    const endsAtCount = async () =>
      (await this.#lengthAt(count, 1)) === 1 && (await this.#lengthAt(count + 1, 1)) === 0;
    if ((await this.#lengthAt(0)) === 0 || (this.#source.paging.size && (await endsAtCount())))
      this.#reading.doubt = undefined;
  }

  /** Among rows that are alike, any page passes for the one a row further on. Only the ends show what offsets count. */
  async checkOffsets(last: Sheet, { input, first }: NumberedPositioning): Promise<void> {
    const { identity, matchesTotal } = this.#reading;
    const { rows, address } = this.#first;
    if (identity.hasIds || matchesTotal || !identity.isPeriodic(rows)) return;
    const end = Number(last.address.at?.value) + last.rows.length;
    const countsRows = (await this.#lengthAt(end - 1)) === 1 && (await this.#lengthAt(end - 2)) === 2;
    // If all are the same, offset 1 may have been the first row again. `start` is as often 1 as 0.
    const isStartSeen =
      first !== undefined || Number(address.at?.value) > 0 || !identity.opensWith(rows, rows, 1);
    const meansSkipped = /offset|skip/i.test(inputLabel(input));
    if (!countsRows || !(isStartSeen || (meansSkipped && (await this.#lengthAt(0)) > 0)))
      this.#reading.doubt ??= TOO_ALIKE;
  }

  async #lengthAt(position: number, size?: number): Promise<number> {
    return (await this.#source.probe(this.#pages.address(position, size)))?.rows.length ?? 0;
  }
}

import { promisesMore } from './hints.ts';
import { followable } from './links.ts';
import { nextAddress, pastTop } from './next-address.ts';
import type { Reading } from './reading.ts';
import type { Address, End, Sheet, Step, Walk } from './sheet.ts';
import { isWhole, looksLikeCap, noSecondPage } from './single-page.ts';
import type { PageSource } from './source.ts';
import { signalOf } from './vocabulary.ts';

/** How many pages in a row may bring only known rows before the chain counts as a loop. */
const MAX_IDLE_SHEETS = 3;

const LOOP = "The API's next cursor or link led back to rows that were already read.";
const OFF_ORIGIN = "The next link leads off the API's origin, so it was not followed.";

const placeOf = ({ at, url }: Address) => url ?? JSON.stringify(at?.value);

/** Follows cursors, links or last ids, one page after another. */
export class ChainedWalk {
  readonly #first: Sheet;
  readonly #source: PageSource;
  readonly #reading: Reading;
  readonly #visited = new Set<string>();
  #idleSheets = 0;

  constructor(first: Sheet, source: PageSource, reading: Reading) {
    this.#first = first;
    this.#source = source;
    this.#reading = reading;
  }

  async *walk(): Walk {
    let step = this.#reading.take(this.#first);
    for (;;) {
      const { sheet, fresh } = step;
      this.#visited.add(placeOf(sheet.address));
      const next = nextAddress(sheet, this.#source) ?? this.#pastTop(sheet);
      const end = await this.#endAt(sheet, next);
      yield { sheet, fresh, last: end !== undefined && end.stopped === undefined };
      if (end || !next) return end?.stopped;

      // Only ids can show that a cursor which stays the same, as a scroll's does, is moving on.
      const isMovingOn = this.#reading.identity.hasIds && fresh.length > 0;
      if (this.#visited.has(placeOf(next)) && !isMovingOn) return LOOP;
      const taken = await this.#take(await this.#source.fetch(next), sheet);
      if (!('sheet' in taken)) return taken.stopped;
      step = taken;
    }
  }

  #pastTop(sheet: Sheet): Address | undefined {
    const { count, matchesTotal } = this.#reading;
    return matchesTotal || sheet.hints.link !== undefined ? undefined : pastTop(sheet, count, this.#source);
  }

  async #endAt(sheet: Sheet, next: Address | undefined): Promise<End | undefined> {
    const { hints, rows, address } = sheet;
    const { sheets, count } = this.#reading;
    // A flag that compares the page with the size asked for overlooks a cap, and the last id can test it.
    const isTestable =
      next && this.#source.paging.style === 'lastId' && sheets === 1 && looksLikeCap(rows.length);
    if (hints.more === false && !isTestable && !promisesMore(hints, count)) return {};
    // An API that is never out of cursors ends by giving an empty page the cursor that led to it.
    const leadsOn = next && (rows.length > 0 || placeOf(next) !== placeOf(address));
    return leadsOn ? undefined : { stopped: await this.#whyNoEnd(sheet) };
  }

  /** Counts a sheet's rows, unless it shows that the chain goes no further. */
  async #take(sheet: Sheet, previous: Sheet): Promise<Step | End> {
    const reading = this.#reading;
    const { identity } = reading;
    const { rows, hints, address } = sheet;
    const isById = this.#source.paging.style === 'lastId' && address.url === undefined;
    if (!identity.hasIds && identity.same(rows, previous.rows)) {
      const next = nextAddress(sheet, this.#source);
      if (isById || (next && placeOf(next) === placeOf(address))) return { stopped: LOOP };
    }

    // Some APIs take the last id as the first one to give.
    const overlap = isById && identity.opensWith(rows, previous.rows.slice(-1)) ? 1 : 0;
    if (overlap === 1 && rows.length === 1 && !hints.more && previous.rows.length > 1) return {};
    const step = reading.take(sheet, overlap);
    const isIdle = rows.length > 0 && step.fresh.length === 0;
    this.#idleSheets = isIdle ? this.#idleSheets + 1 : 0;
    if (!isIdle) return step;
    if (isById || this.#idleSheets === MAX_IDLE_SHEETS) return { stopped: await this.#whyStuck() };
    if (!nextAddress(sheet, this.#source)) reading.doubt ??= LOOP;
    return step;
  }

  async #whyStuck(): Promise<string | undefined> {
    const first = this.#first;
    const { matchesTotal, count, ledger } = this.#reading;
    if (matchesTotal) return undefined;
    if (count > first.rows.length || this.#source.paging.style !== 'lastId') return LOOP;
    if (!(await isWhole(first, this.#source)))
      return noSecondPage(first, 'it gives the same rows whichever id they should follow');
    ledger.sawRepeat = false;
    return undefined;
  }

  /** Why a sheet that leads nowhere is still not the end. */
  async #whyNoEnd(sheet: Sheet): Promise<string | undefined> {
    const { hints, rows } = sheet;
    const { paging } = this.#source;
    if (hints.link !== undefined && !followable(sheet, this.#source)) return OFF_ORIGIN;
    if (hints.more) return noSecondPage(sheet, 'it does not say how to get the next page');
    if (rows.length === 0) return undefined;
    if (signalOf(hints.token?.name ?? '') === 'next')
      return noSecondPage(sheet, 'no parameter takes its next cursor');
    if (paging.style === 'lastId')
      return noSecondPage(sheet, `its last row has no "${paging.idField}" to go on from`);

    const hasLedHere = sheet !== this.#first || this.#reading.count > rows.length;
    if (hasLedHere || hints.endsChain || this.#leftOutDeclaredNext(sheet)) return undefined;
    if (await isWhole(sheet, this.#source)) return undefined;
    return noSecondPage(sheet, 'it gave no cursor for the next page');
  }

  /** Where the spec names the field for the next page, leaving it out is how the API says that there is none. */
  #leftOutDeclaredNext({ rows, address }: Sheet): boolean {
    const { paging } = this.#source;
    const hasField = 'next' in paging && paging.next !== undefined && !('mayEcho' in paging);
    return (hasField || paging.style === 'linkHeader') && rows.length !== address.size;
  }
}

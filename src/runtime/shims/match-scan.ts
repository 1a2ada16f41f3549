import type { ApiRequest } from '../http/types.ts';
import { Filter, type GivenFilter } from '../query/filter.ts';
import { counted } from '../text.ts';
import type { ToolCall } from '../tools/tool.ts';
import { explainRefusal, withApiFilters } from './api-filters.ts';
import type { Field } from './items/field.ts';
import { ItemQueue } from './items/item-queue.ts';
import { type Page, type ScanEnd, type ScanPosition, scanPages } from './paging/scan.ts';
import type { QueryFields } from './query-fields.ts';
import { SharedFields } from './shared-fields.ts';

const MAX_WAITING_ROWS = 2000;

export interface MatchQuery {
  filter: GivenFilter;
  /** The fields that `take` reads of every match. */
  keyFields: Field[];
  /** Gets each match in the collection's order. It is row `index` of `page`. */
  take(row: unknown, page: Page, index: number): void;
  /** The scan may end after this many matches. */
  limit?: number;
  /** It may also end once this holds. */
  until?(): boolean;
  from?: ScanPosition;
}

export interface MatchOutcome {
  scanned: number;
  matched: number;
  /** No row is left after the last that was looked at. */
  reachedEnd: boolean;
  /** Nor was any skipped, by a cursor or by a condition that went to the API. */
  sawEveryRow: boolean;
  /** The fault or budget that ended the scan, and the rows that it could not see or judge. */
  stopped: string[];
  /** `matched` is the true total, from where the scan began. */
  isWhole: boolean;
  /** Where a later call could go on after a fault or budget. */
  resume?: ScanPosition;
  sharedFields: SharedFields;
  notes: string[];
}

interface Place {
  page: Page;
  index: number;
}

/** One pass over a collection that finds a query's matches, fetching items where rows don't say enough. */
export class MatchScan {
  readonly #request: ApiRequest;
  readonly #query: MatchQuery;
  readonly #fields: QueryFields;
  readonly #call: ToolCall;
  readonly #filter: Filter;
  readonly #limit: number;
  /** The fields that decide whether a row matches and where it goes. */
  readonly #deciding: Field[];
  readonly #queue: ItemQueue<Place>;
  readonly #pageNotes = new Set<string>();
  readonly #sharedFields = new SharedFields();
  #scanned = 0;
  #matched = 0;

  constructor(request: ApiRequest, query: MatchQuery, fields: QueryFields, call: ToolCall) {
    this.#request = request;
    this.#query = query;
    this.#fields = fields;
    this.#call = call;
    this.#limit = query.limit ?? Number.POSITIVE_INFINITY;
    this.#filter = new Filter(query.filter, fields.at);
    const { where = [], where_any = [] } = query.filter;
    const tested = [...where, ...where_any].map(({ field }) => fields.at(field));
    this.#deciding = [...new Set([...tested, ...query.keyFields])];
    this.#queue = new ItemQueue(fields, call, {
      capacity: query.limit === undefined ? MAX_WAITING_ROWS : 4 * call.limits.concurrency,
      deliver: (row, { page, index }, failed) => {
        if (!failed) this.#judge(row, page, index);
        this.#report(page);
      },
    });
  }

  async run(): Promise<MatchOutcome> {
    const { filter, from, limit } = this.#query;
    const { request, stillHidden, isNarrowed } = withApiFilters(this.#request, filter.where);
    const pages = scanPages(request, this.#call, { from, wanted: limit });
    try {
      const end = await this.#readPages(pages);
      const queue = this.#queue;
      while (!queue.isIdle && !queue.halt && (end || !this.#hasEnough())) await queue.advance();
      return this.#outcome(end, stillHidden, isNarrowed || from !== undefined);
    } catch (error) {
      explainRefusal(error, request);
      throw error;
    } finally {
      this.#queue.close();
      await pages.return({ complete: true });
    }
  }

  /** How the collection ended, unless reading stopped first. */
  async #readPages(pages: AsyncGenerator<Page, ScanEnd>): Promise<ScanEnd | undefined> {
    for (let next = await pages.next(); ; next = await pages.next()) {
      if (next.done) return next.value;
      const page = next.value;
      for (const note of page.notes ?? []) this.#pageNotes.add(note);
      this.#sharedFields.add(page);
      if (!(await this.#readPage(page))) return undefined;
      this.#call.signal.throwIfAborted();
      this.#report(page);
      if (!page.last && (await this.#isSatisfied())) return undefined;
    }
  }

  /** False if it stopped inside the page. */
  async #readPage(page: Page): Promise<boolean> {
    const rows = this.#fields.admit(page.rows);
    const queue = this.#queue;
    for (let index = 0; index < rows.length;) {
      while (queue.isBusy && !queue.halt) await queue.advance();
      const next = queue.halt ? undefined : this.#readRows(rows, page, index);
      if (next === undefined) return false;
      index = next;
    }
    return true;
  }

  /** Goes on until it has to wait, and gives the index to go on from. Nothing if the scan has enough. */
  #readRows(rows: unknown[], page: Page, start: number): number | undefined {
    const queue = this.#queue;
    for (let index = start; index < rows.length; index++) {
      const row = rows[index];
      const needsItem = this.#fields.needsItem(row, this.#deciding, this.#hangsOn);
      // Judging the rest of the last page costs no request, and gives the total.
      if (this.#hasEnough() && (needsItem || !page.last)) return undefined;
      if (needsItem || !queue.isIdle) {
        queue.add(row, { page, index }, needsItem);
        return index + 1;
      }
      this.#judge(row, page, index);
    }
    return rows.length;
  }

  /** Before another page is asked for, the items in flight are awaited if they could be enough. */
  async #isSatisfied(): Promise<boolean> {
    const queue = this.#queue;
    const limit = this.#limit;
    while (this.#matched < limit && this.#matched + queue.size >= limit && !queue.halt) await queue.advance();
    return this.#hasEnough() || queue.halt !== undefined;
  }

  /** False if the rest of the row rules it out, or lets it in with all that `take` reads. */
  readonly #hangsOn = (row: unknown, lacked: Field[]): boolean => {
    const verdict = this.#filter.verdict(row, lacked);
    return (
      verdict === undefined || (verdict && this.#query.keyFields.some((field) => lacked.includes(field)))
    );
  };

  #judge(row: unknown, page: Page, index: number): void {
    this.#scanned++;
    if (!this.#filter.matches(row)) return;
    this.#matched++;
    this.#query.take(row, page, index);
  }

  #hasEnough(): boolean {
    return this.#matched >= this.#limit || this.#query.until?.() === true;
  }

  #report({ statedTotal }: Page): void {
    const progress = this.#scanned;
    const total = statedTotal !== undefined && statedTotal >= progress ? statedTotal : undefined;
    this.#call.report({ progress, total, message: `Read ${counted(progress, 'row')}` });
  }

  #outcome(end: ScanEnd | undefined, stillHidden: string[], skippedRows: boolean): MatchOutcome {
    const { halt, failureReport } = this.#queue;
    const cutShort = end?.complete === false ? end : undefined;
    const unread = this.#fields.unread(this.#deciding);
    const reasons = [halt?.reason ?? cutShort?.stopped, failureReport, ...stillHidden, ...unread];
    const stopped = reasons.filter((reason) => reason !== undefined);
    const reachedEnd = end !== undefined && !halt;
    this.#sharedFields.coversResult =
      reachedEnd && !cutShort && !skippedRows && this.#matched === this.#scanned;
    return {
      scanned: this.#scanned,
      matched: this.#matched,
      reachedEnd,
      sawEveryRow: reachedEnd && !skippedRows,
      stopped,
      isWhole: reachedEnd && stopped.length === 0 && !this.#filter.isInDoubt,
      resume: halt ? halt.place.page.positionOf(halt.place.index) : cutShort?.resume,
      sharedFields: this.#sharedFields,
      notes: [...new Set([...this.#pageNotes, ...(end?.notes ?? []), ...this.#queryNotes()])],
    };
  }

  /** What may explain a surprising answer. */
  #queryNotes(): string[] {
    if (this.#scanned === 0) return [];
    const notes = this.#filter.oddities.flatMap((oddities) => oddities.notes(this.#call.redact));
    const unseen = this.#deciding.filter((field) => !field.isAnswered).map(({ path }) => path.text);
    if (unseen.length > 0) notes.push(`No row read has ${unseen.join(' or ')}.`);
    const foundNothing = this.#matched === 0 && this.#query.from === undefined;
    return foundNothing ? [...notes, ...this.#filter.hints(this.#fields.samples)] : notes;
  }
}

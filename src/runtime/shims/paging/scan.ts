import { decodeReply } from '../../documents/decode.ts';
import type { ApiRequest } from '../../http/types.ts';
import type { ToolCall } from '../../tools/tool.ts';
import { valueAt } from '../../values.ts';

/** Where a scan stands, as plain JSON with no secret. It comes back inside a cursor, so it is not trusted. */
export type ScanPosition = unknown;

export interface ScanOptions {
  /** Where to start. The first page's rows then begin with the row at that position. */
  from?: ScanPosition;
  /** Set when the caller will probably stop after this many rows, so that pages are not fetched ahead. */
  wanted?: number;
}

export interface Page {
  /** Without those that an earlier page had. */
  rows: unknown[];
  /** The position of `rows[index]`, or for `rows.length` of what follows this page. */
  positionOf(index: number): ScanPosition;
  /** It is proved that no row follows this page. */
  last: boolean;
  /** How many rows the API says there are. Only for progress. */
  statedTotal?: number;
  /** What the caller should pass on even if it stops here. The end repeats them. */
  notes?: string[];
}

export type ScanEnd =
  | { complete: true; notes?: string[] }
  /** `resume` is there when a later call could get further. */
  | { complete: false; stopped: string; resume?: ScanPosition; notes?: string[] };

/**
 * Reads a collection's pages in order, within the call's budgets of rows, requests and time. The end is
 * `complete` only when it is proved. A failure on the first page is thrown; a later one ends the scan.
 * Calling `return` on it cancels the requests in flight.
 */
export async function* scanPages(
  request: ApiRequest,
  call: ToolCall,
  options: ScanOptions = {},
): AsyncGenerator<Page, ScanEnd> {
  const { rows: path = [], paging } = request.operation.collection ?? {};
  const decoded = await decodeReply(await call.send(request), request.operation, call);
  const found = decoded.kind === 'data' ? valueAt(decoded.value, path) : [];
  const skip = Number(options.from ?? 0);
  const last = paging?.style === 'none';
  yield { rows: Array.isArray(found) ? found.slice(skip) : [], positionOf: (index) => skip + index, last };
  return last ? { complete: true } : { complete: false, stopped: 'Only the first page was read.' };
}

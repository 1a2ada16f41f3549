import type { ApiRequest } from '../../http/types.ts';
import type { ToolCall } from '../../tools/tool.ts';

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
export function scanPages(
  _request: ApiRequest,
  _call: ToolCall,
  _options: ScanOptions = {},
): AsyncGenerator<Page, ScanEnd> {
  throw new Error('not built yet');
}

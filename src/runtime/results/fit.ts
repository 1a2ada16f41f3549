import type { ToolResult } from '../tools/tool.ts';

/** `value` made to fit `maxChars` as JSON. A shortened value never stands under its original key. */
export function fitValue(_value: unknown, _maxChars: number): { value: unknown; notes: string[] } {
  throw new Error('not built yet');
}

/** A result that holds `value` and fits `maxChars`, notes included. */
export function fittedResult(_value: unknown, _maxChars: number): ToolResult {
  throw new Error('not built yet');
}

/**
 * As many of the first rows as fit `maxChars` as a JSON array, and at least one. Wide rows fall back to a
 * compact view before any is dropped, unless the caller `selected` the fields.
 */
export function fitRows(
  _rows: unknown[],
  _maxChars: number,
  _options: { selected: boolean },
): { rows: unknown[]; notes: string[] } {
  throw new Error('not built yet');
}

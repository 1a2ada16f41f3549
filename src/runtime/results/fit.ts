import { clip, counted } from '../text.ts';
import type { ToolResult } from '../tools/tool.ts';
import { isObject, type JsonObject } from '../values.ts';
import { COMPACT_NOTE, compactRow } from './compact.ts';
import { countThatFit, fairShare, sizeOf, sizeUpTo } from './measure.ts';
import { type Cut, keyBeside, SHORTENED, shorten } from './shorten.ts';

export interface FitOptions {
  /** Masks secrets before anything is cut, because half a secret would no longer be recognised. */
  redact?: (text: string) => string;
  /** How to get what was left out. */
  advice?: string;
}

const USUAL_ADVICE = 'Name fewer fields in select to get them whole.';
const ROW_ADVICE = 'Name fewer fields in select, or read the item in parts with its own tool.';
const NAMED_CUTS = 4;
const CUTS_NOTE_CHARS = 700;
const WRAPPER_CHARS = '{"shortened":}'.length;

/** Rows that take less than this on average are never made compact. */
const WIDE_ROW_CHARS = 400;
const NARROWEST_ROW_CHARS = 10;
const SHORTEST_EXCERPT = 120;

/** `value` made to fit `maxChars` as JSON. A shortened value never stands under its original key. */
export function fitValue(
  value: unknown,
  maxChars: number,
  options: FitOptions = {},
): { value: unknown; notes: string[] } {
  const { fitted, cuts } = cutToFit(value, maxChars, options);
  return {
    value: fitted,
    notes: cuts.length > 0 ? [`${describeCuts(cuts)} ${options.advice ?? USUAL_ADVICE}`] : [],
  };
}

/** A result that holds `value` and fits `maxChars`, notes included. */
export function fittedResult(
  value: unknown,
  maxChars: number,
  options: FitOptions & { notes?: string[] } = {},
): ToolResult {
  const { notes = [], advice = USUAL_ADVICE } = options;
  const room = notes.reduce((left, note) => left - note.length - 1, maxChars);
  if (sizeUpTo(value, room) <= room) return { texts: [JSON.stringify(value) ?? 'null', ...notes] };

  const notesRoom = Math.min(Math.floor(maxChars * 0.6), maxChars - room + CUTS_NOTE_CHARS);
  const { fitted, cuts } = cutToFit(value, maxChars - notesRoom, options);
  // The advice may hold a cursor, so it is the last to give way.
  const ownNote =
    cuts.length > 0 ? [`${clip(describeCuts(cuts), notesRoom - advice.length - 3)} ${advice}`] : [];
  return { texts: [JSON.stringify(fitted), clip([...ownNote, ...notes].join('\n'), notesRoom - 1)] };
}

function cutToFit(
  value: unknown,
  maxChars: number,
  { redact }: FitOptions,
): { fitted: unknown; cuts: Cut[] } {
  if (sizeUpTo(value, maxChars) <= maxChars) return { fitted: value, cuts: [] };
  const short = shorten(redacted(value, redact), maxChars - WRAPPER_CHARS);
  return { fitted: short.partial ? { shortened: short.value } : short.value, cuts: short.cuts };
}

/**
 * As many of the first rows as fit `maxChars` as a JSON array, and at least one. Wide rows fall back to a
 * compact view before any is dropped, unless the caller `selected` the fields.
 */
export function fitRows(
  rows: unknown[],
  maxChars: number,
  options: FitOptions & { selected: boolean },
): { rows: unknown[]; notes: string[] } {
  const count = countThatFit(rows, maxChars);
  if (count === rows.length) return { rows, notes: [] };

  const isWide = count * WIDE_ROW_CHARS < maxChars && sizeOf(rows.slice(0, count + 1)) > WIDE_ROW_CHARS;
  if (isWide && !options.selected && isObject(rows[0])) return compactRows(rows, maxChars, options);
  if (count > 0) return { rows: rows.slice(0, count), notes: [] };
  const first = fitValue(rows[0], maxChars - 2, { ...options, advice: ROW_ADVICE });
  return { rows: [first.value], notes: first.notes };
}

/** Long texts are then cut too, to an equal share of the room for each row. */
function compactRows(
  rows: unknown[],
  maxChars: number,
  options: FitOptions,
): { rows: unknown[]; notes: string[] } {
  const candidates = rows.slice(0, Math.ceil(maxChars / NARROWEST_ROW_CHARS));
  const compact = candidates.map((row) => (isObject(row) ? compactRow(row) : row));
  const share = fairShare(compact.map(sizeOf), maxChars - compact.length - 1);
  const short = compact.map((row) => (isObject(row) ? withShortTexts(row, share, options) : row));

  const fitted = fitRows(short, maxChars, { ...options, selected: true });
  const isCut = fitted.rows.some((row, index) => row !== compact[index]);
  const note = isCut ? `${COMPACT_NOTE} Texts under keys ending in ${SHORTENED} are cut.` : COMPACT_NOTE;
  return { rows: fitted.rows, notes: [note, ...fitted.notes] };
}

function withShortTexts(row: JsonObject, room: number, { redact }: FitOptions): JsonObject {
  const isLong = (value: unknown) => typeof value === 'string' && value.length > SHORTEST_EXCERPT * 2;
  const long = Object.values(row).filter(isLong).map(sizeOf);
  const excess = sizeOf(row) - room;
  if (excess <= 0 || long.length === 0) return row;

  const left = long.reduce((sum, size) => sum + size - SHORTENED.length, -excess);
  const textRoom = Math.max(fairShare(long, left), SHORTEST_EXCERPT);
  const entries = Object.entries(row).map(([key, value]) => {
    const short = isLong(value) ? shorten(redacted(value, redact), textRoom) : undefined;
    return short?.partial ? [keyBeside(row, key, SHORTENED), short.value] : [key, value];
  });
  return Object.fromEntries(entries);
}

function redacted(value: unknown, redact: FitOptions['redact']): unknown {
  if (!redact) return value;
  const json = JSON.stringify(value);
  const masked = redact(json);
  return masked === json ? value : JSON.parse(masked);
}

function describeCuts(cuts: Cut[]): string {
  const named = cuts.slice(0, NAMED_CUTS).map(({ path, shown, total, unit }) => {
    return `${clip(path, 50) || 'the value'} (${shown} of ${counted(total, unit)})`;
  });
  if (cuts.length > NAMED_CUTS) named.push(`${cuts.length - NAMED_CUTS} more`);
  return `Shortened to fit, under keys ending in ${SHORTENED}: ${named.join(', ')}.`;
}

import { ToolError } from '../errors.ts';
import { clip } from '../text.ts';
import { isObject, type JsonObject } from '../values.ts';

const MAX_PATH_KEYS = 24;

/** What the spec says a last key of `length` is: an array's size, a property, or nothing. */
export type LengthMeaning = 'size' | 'property' | 'unstated';

/** One way to read what is left of a path: take this key, then go on by any of `rest`, or stop. */
interface Step {
  key: string;
  rest?: Step[];
  /** For a last key of `length`. */
  length?: LengthMeaning;
  /** For a key that is all digits, and so may be a place in an array. */
  index?: number;
}

/** `empty` is a null or an empty array, at the end of the path or on the way. */
export type Presence = 'value' | 'empty' | 'absent';

export interface FieldReader {
  read(row: unknown): unknown;
}

/** A dotted path, parsed once. It passes through arrays, and a key may itself hold dots. */
export class Path implements FieldReader {
  readonly text: string;
  readonly #steps: Step[];
  /** Most paths are one key that no object inherits, which needs no search. */
  readonly #isPlainKey: boolean;

  constructor(text: string, length: LengthMeaning = 'unstated') {
    const keys = text.split('.');
    if (keys.length > MAX_PATH_KEYS) {
      throw new ToolError(
        `The field ${JSON.stringify(clip(text, 80))} has more than ${MAX_PATH_KEYS} parts.`,
      );
    }
    const stepsFrom: Step[][] = [];
    for (let start = keys.length - 1; start >= 0; start--) {
      const steps: Step[] = [];
      for (let end = keys.length; end > start; end--) {
        const key = keys.slice(start, end).join('.');
        steps.push({ key, rest: stepsFrom[end], index: /^\d+$/.test(key) ? Number(key) : undefined });
      }
      if (start > 0 && steps[0]?.key === 'length') steps[0].length = length;
      stepsFrom[start] = steps;
    }
    this.text = text;
    this.#isPlainKey = keys.length === 1 && !(text in Object.prototype);
    this.#steps = stepsFrom[0] ?? [];
  }

  /** The value there, or one flat array of them if the path passes through arrays. */
  read(row: unknown): unknown {
    return this.#isPlainKey && isObject(row) ? row[this.text] : read(row, this.#steps);
  }

  presence(row: unknown): Presence {
    const value = this.read(row);
    if (hasValue(value)) return 'value';
    return value === undefined ? 'absent' : 'empty';
  }

  /** Whether any of the rows has the path's last key, whatever it holds. */
  isInAny(rows: unknown[]): boolean {
    return rows.some((row) => reaches(row, this.#steps));
  }
}

function read(value: unknown, steps: Step[]): unknown {
  if (value === null) return steps[0]?.length === 'size' ? 0 : null;
  if (typeof value !== 'object') return undefined;
  if (Array.isArray(value)) return asksForSize(value, steps) ? value.length : readEach(value, steps);
  for (const { key, rest } of steps) {
    if (!Object.hasOwn(value, key)) continue;
    const child = (value as JsonObject)[key];
    const found = rest ? read(child, rest) : child;
    if (found !== undefined) return found;
  }
  return undefined;
}

function asksForSize(elements: unknown[], steps: Step[]): boolean {
  const meaning = steps[0]?.length;
  if (meaning !== 'unstated') return meaning === 'size';
  return !elements.some((element) => isObject(element) && Object.hasOwn(element, 'length'));
}

function readEach(elements: unknown[], steps: Step[]): unknown {
  const values: unknown[] = [];
  let isAnywhere = elements.length === 0;
  for (const element of elements) {
    const found = read(element, steps);
    isAnywhere ||= found !== undefined;
    if (Array.isArray(found)) for (const inner of found) values.push(inner);
    // The null keeps `labels.name` in step with `labels.color`.
    else values.push(found ?? null);
  }
  const place = steps.at(-1);
  if (place?.index === undefined || (isAnywhere && elements.length > 0))
    return isAnywhere ? values : undefined;
  const element = elements[place.index] ?? null;
  return place.rest ? read(element, place.rest) : element;
}

function reaches(value: unknown, steps: Step[]): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const isArray = Array.isArray(value);
  if (isArray && (asksForSize(value, steps) || value.some((element) => reaches(element, steps)))) return true;
  return steps.some(({ key, rest, index }) => {
    if (!Object.hasOwn(value, key) || (isArray && index === undefined)) return false;
    return !rest || reaches((value as JsonObject)[key], rest);
  });
}

/** False for nothing, null, and an array that holds nothing else. */
export function hasValue(value: unknown): boolean {
  return Array.isArray(value) ? value.some(hasValue) : value !== undefined && value !== null;
}

/** Calls `visit` with a value, or with each element of an array at any depth, but never with null. */
export function forEachValue(value: unknown, visit: (element: unknown) => void): void {
  if (Array.isArray(value)) for (const element of value) forEachValue(element, visit);
  else if (value !== undefined && value !== null) visit(value);
}

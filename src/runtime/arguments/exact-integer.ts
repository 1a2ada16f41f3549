import { jsonOrNothing } from '../json.ts';

/** An integer beyond 2^53 inside a body. It is sent as a number, and shows as its digits anywhere else. */
export class ExactInteger {
  readonly #digits: string;

  constructor(digits: string) {
    this.#digits = digits;
  }

  toString(): string {
    return this.#digits;
  }

  toJSON(): string {
    return this.#digits;
  }
}

/** The integer that a string of digits spells, unless it has a leading zero that a number would lose. */
export function integerFrom(text: string): number | ExactInteger | undefined {
  if (!/^(0|-?[1-9]\d*)$/.test(text)) return undefined;
  return Number.isSafeInteger(Number(text)) ? Number(text) : new ExactInteger(text);
}

function keepDigits(_key: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  return typeof value === 'number' ? (integerFrom(source) ?? value) : value;
}

/** The object or array that an agent sent as JSON text, or `undefined` if the text is neither. */
export function parseJsonText(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return undefined;
  return jsonOrNothing(text, /\d{16}/.test(text) ? keepDigits : undefined);
}

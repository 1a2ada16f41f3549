import { ExactInteger } from '../../arguments/exact-integer.ts';
import type { JsonObject } from '../../values.ts';

/** JSON text in which an exact integer is a number. */
export function toJson(value: unknown): string {
  const text = JSON.stringify(value);
  return /"-?\d{16,}"/.test(text) ? JSON.stringify(value, unquoteExact) : text;
}

/** `value` has been through `toJSON`, so only the holder still shows what it was. */
function unquoteExact(this: JsonObject, key: string, value: unknown): unknown {
  return this[key] instanceof ExactInteger ? JSON.rawJSON(String(value)) : value;
}

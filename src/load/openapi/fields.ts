// Specs break their own rules, so nothing is taken on trust: a field of the wrong kind reads as absent.
import type { SpecExtensions } from '../../model/api.ts';
import { isObject, type JsonObject } from '../../runtime/values.ts';
import { textAt } from '../text/spelling.ts';

/** An object of the OpenAPI specification as found in a file: its field names are checked, and its values unknown. */
export type Unchecked<Shape> = { [Key in Shape extends unknown ? keyof Shape : never]?: unknown };

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** A list, or one item written without its list. */
export function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

export function stringsOf(value: unknown): string[] {
  const list = listOf(value);
  return list.map((_, index) => textAt(list, index)).filter((text) => text !== undefined);
}

/** A boolean, also when it is quoted or spelled as in YAML 1.1. */
export function flagOf(value: unknown): boolean | undefined {
  if (typeof value !== 'string') return typeof value === 'boolean' ? value : undefined;
  if (/^(true|yes|on)$/i.test(value)) return true;
  return /^(false|no|off)$/i.test(value) ? false : undefined;
}

export function isExtension(key: string): boolean {
  return key.startsWith('x-');
}

export function extensionsOf(object: object): SpecExtensions {
  const extensions: SpecExtensions = {};
  for (const key in object) {
    if (isExtension(key)) extensions[key] = (object as JsonObject)[key];
  }
  return extensions;
}

/** The choice that `value` names, whatever its case. */
export function choiceOf<Choice extends string>(
  value: unknown,
  choices: readonly Choice[],
): Choice | undefined {
  if (typeof value !== 'string') return undefined;
  const exact = choices.find((choice) => choice === value);
  return exact ?? choices.find((choice) => choice.toLowerCase() === value.trim().toLowerCase());
}

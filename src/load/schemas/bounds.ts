// Keywords that narrow a type. One that can't be checked rightly is left for the API to check.
import { childLocation } from '../../model/diagnostic.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { flagOf } from '../openapi/fields.ts';
import { portablePattern } from './patterns.ts';
import type { WrittenSchema } from './scope.ts';

const RANGES = [
  ['minimum', 'maximum'],
  ['exclusiveMinimum', 'exclusiveMaximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
] as const;

export const RANGE_KEYWORDS: string[] = RANGES.flat();

export function addUniqueItems(schema: Schema, { raw }: WrittenSchema): void {
  if (flagOf(raw.uniqueItems)) schema.uniqueItems = true;
}

export function addPattern(schema: Schema, { raw, location, scope }: WrittenSchema): void {
  if (typeof raw.pattern !== 'string') return;
  const pattern = portablePattern(raw.pattern);
  if (pattern !== undefined) {
    schema.pattern = pattern;
    return;
  }
  const message = 'The pattern is not a JavaScript regular expression, so it is not checked.';
  scope.diagnostics.warn(childLocation(location, 'pattern'), message);
}

export function addRanges(schema: Schema, { raw, location, scope }: WrittenSchema): void {
  for (const [lower, upper] of RANGES) {
    if (raw[lower] === undefined && raw[upper] === undefined) continue;
    const isCount = !lower.endsWith('imum');
    const least = boundOf(raw[lower], isCount);
    const most = boundOf(raw[upper], isCount);
    if (least !== undefined && most !== undefined && least > most) {
      scope.diagnostics.warn(
        childLocation(location, lower),
        `${lower} is above ${upper}, so neither is checked.`,
      );
      continue;
    }
    // Before OpenAPI 3.1, being exclusive is a flag on the bound.
    const isNumeric = lower === 'minimum';
    if (least !== undefined)
      schema[isNumeric && flagOf(raw.exclusiveMinimum) ? 'exclusiveMinimum' : lower] = least;
    if (most !== undefined)
      schema[isNumeric && flagOf(raw.exclusiveMaximum) ? 'exclusiveMaximum' : upper] = most;
  }
}

/** A bound beyond 2^53, such as int64's own, has no exact value to compare with. */
function boundOf(written: unknown, isCount: boolean): number | undefined {
  const bound = typeof written === 'string' && written.trim() !== '' ? Number(written) : written;
  if (typeof bound !== 'number' || !(Math.abs(bound) <= Number.MAX_SAFE_INTEGER)) return undefined;
  return isCount && (bound < 0 || !Number.isInteger(bound)) ? undefined : bound;
}

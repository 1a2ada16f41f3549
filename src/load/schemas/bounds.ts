import { childLocation, type Location } from '../../model/diagnostic.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import type { JsonObject } from '../../runtime/values.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { flagOf } from '../openapi/fields.ts';
import { portablePattern } from './patterns.ts';

const RANGES = [
  ['minimum', 'maximum'],
  ['exclusiveMinimum', 'exclusiveMaximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
] as const;

const BOUNDS = new Set<string>(RANGES.flat());

/** Adds the keywords that narrow a type. One that can't be checked rightly is left for the API to check. */
export function addBounds(
  schema: Schema,
  raw: JsonObject,
  location: Location,
  diagnostics: Diagnostics,
): void {
  if (Object.keys(raw).some((key) => BOUNDS.has(key))) addRanges(schema, raw, location, diagnostics);
  if (flagOf(raw.uniqueItems)) schema.uniqueItems = true;
  if (typeof raw.pattern !== 'string') return;
  const pattern = portablePattern(raw.pattern);
  if (pattern !== undefined) schema.pattern = pattern;
  else
    diagnostics.warn(
      childLocation(location, 'pattern'),
      'The pattern is not a JavaScript regular expression, so it is not checked.',
    );
}

function addRanges(schema: Schema, raw: JsonObject, location: Location, diagnostics: Diagnostics): void {
  for (const [lower, upper] of RANGES) {
    const isCount = !lower.endsWith('imum');
    const least = boundOf(raw[lower], isCount);
    const most = boundOf(raw[upper], isCount);
    if (least !== undefined && most !== undefined && least > most) {
      diagnostics.warn(childLocation(location, lower), `${lower} is above ${upper}, so neither is checked.`);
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

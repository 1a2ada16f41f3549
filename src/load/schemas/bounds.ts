// Keywords that narrow a type. One that can't be checked rightly is left for the API to check.

import { childLocation } from '../../model/location.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { flagOf } from '../openapi/fields.ts';
import { portablePattern } from './patterns.ts';
import type { Step, StepEntry, WrittenSchema } from './scope.ts';

const RANGES = [
  ['minimum', 'maximum'],
  ['exclusiveMinimum', 'exclusiveMaximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
  ['minProperties', 'maxProperties'],
] as const;

type Bound = (typeof RANGES)[number][number];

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

function rangeStep(lower: Bound, upper: Bound): Step {
  const isCount = !lower.endsWith('imum');
  // Before OpenAPI 3.1, being exclusive is a flag on the bound.
  const takesFlag = lower === 'minimum';
  return (schema, { raw, location, scope }) => {
    const least = boundOf(raw[lower], isCount);
    const most = boundOf(raw[upper], isCount);
    if (least !== undefined && most !== undefined && least > most) {
      const message = `${lower} is above ${upper}, so neither is checked.`;
      scope.diagnostics.warn(childLocation(location, lower), message);
      return;
    }
    if (least !== undefined)
      schema[takesFlag && flagOf(raw.exclusiveMinimum) ? 'exclusiveMinimum' : lower] = least;
    if (most !== undefined)
      schema[takesFlag && flagOf(raw.exclusiveMaximum) ? 'exclusiveMaximum' : upper] = most;
  };
}

export const RANGE_STEPS = RANGES.map(
  ([lower, upper]): StepEntry => [rangeStep(lower, upper), [lower, upper]],
);

/** A bound beyond 2^53, such as int64's own, has no exact value to compare with. */
function boundOf(written: unknown, isCount: boolean): number | undefined {
  const bound = typeof written === 'string' && written.trim() !== '' ? Number(written) : written;
  if (typeof bound !== 'number' || !(Math.abs(bound) <= Number.MAX_SAFE_INTEGER)) return undefined;
  return isCount && (bound < 0 || !Number.isInteger(bound)) ? undefined : bound;
}

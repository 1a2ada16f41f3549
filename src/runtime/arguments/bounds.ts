import type { Schema } from '../schema/schema.ts';
import { clip, counted } from '../text.ts';
import { memoize } from '../values.ts';

const patternOf = memoize((schema: Schema) => new RegExp(schema.pattern ?? '', 'u'));
const MAX_MATCHING_STEPS = 1e8;

/** A pattern that backtracks would stall every call, so one that might on this value is left to the API. */
function isCheapToMatch(pattern: string, { length }: string): boolean {
  const repeatsGroup = /\)[+*{]/.test(pattern);
  const repetitions = pattern.match(/[+*?]|,\d*\}/g)?.length ?? 0;
  return (repeatsGroup ? 4 ** length : length ** (repetitions + 1)) <= MAX_MATCHING_STEPS;
}

/** How a value of the right type breaks its schema's limits, as the rest of a sentence. */
export function brokenBound(value: unknown, schema: Schema): string | undefined {
  if (typeof value === 'string') return brokenStringBound(value, schema);
  if (typeof value === 'number') return brokenNumberBound(value, schema);
  if (Array.isArray(value)) return brokenSize(value.length, schema.minItems, schema.maxItems, 'item');
  return undefined;
}

function brokenSize(size: number, min: number | undefined, max: number | undefined, unit: string) {
  if (min !== undefined && size < min) return `must have at least ${counted(min, unit)}, not ${size}.`;
  if (max !== undefined && size > max) return `must have at most ${counted(max, unit)}, not ${size}.`;
  return undefined;
}

function brokenStringBound(value: string, schema: Schema): string | undefined {
  const { minLength, maxLength, pattern } = schema;
  if (minLength !== undefined || maxLength !== undefined) {
    const characters = value.length - (value.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);
    const broken = brokenSize(characters, minLength, maxLength, 'character');
    if (broken) return broken;
  }
  if (pattern === undefined || !isCheapToMatch(pattern, value)) return undefined;
  return patternOf(schema).test(value) ? undefined : `must match ${clip(pattern, 120)}.`;
}

function brokenNumberBound(value: number, schema: Schema): string | undefined {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below } = schema;
  if (minimum !== undefined && value < minimum) return `must be at least ${minimum}, not ${value}.`;
  if (maximum !== undefined && value > maximum) return `must be at most ${maximum}, not ${value}.`;
  if (above !== undefined && value <= above) return `must be more than ${above}, not ${value}.`;
  if (below !== undefined && value >= below) return `must be less than ${below}, not ${value}.`;
  return undefined;
}

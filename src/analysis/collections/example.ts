import { jsonOrNothing } from '../../runtime/json.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { isObject } from '../../runtime/values.ts';

const MAX_DEPTH = 5;

/** The shape of a reply's example, which may be written as JSON text. */
export function schemaOfExample(example: unknown): Schema | undefined {
  const value = typeof example === 'string' ? jsonOrNothing(example) : example;
  const hasContent = Array.isArray(value) || (isObject(value) && Object.keys(value).length > 0);
  return hasContent ? shapeOfValue(value, 0) : undefined;
}

/** Only structure is kept: one example can't show that a field is always a number or a string. */
function shapeOfValue(value: unknown, depth: number): Schema {
  if (typeof value === 'boolean') return { type: 'boolean' };
  if (depth === MAX_DEPTH) return {};
  if (Array.isArray(value)) return { type: 'array', items: shapeOfValue(value[0], depth + 1) };
  if (!isObject(value)) return {};
  const properties = Object.entries(value).map(([key, field]) => [key, shapeOfValue(field, depth + 1)]);
  return { type: 'object', properties: Object.fromEntries(properties) };
}

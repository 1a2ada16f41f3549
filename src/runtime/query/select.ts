import type { Schema, SchemaSource } from '../schema/schema.ts';
import type { JsonObject } from '../values.ts';

/** The values at `paths`, keyed by path. A path is dotted and passes through arrays. */
export function selectFields(_value: unknown, _paths: string[]): JsonObject {
  throw new Error('not built yet');
}

/** Throws a `ToolError` naming the nearest field if a path is in neither the schema nor any of `values`. */
export function checkFields(
  _paths: string[],
  _values: unknown[],
  _schema: Schema | undefined,
  _schemas: SchemaSource,
): void {
  throw new Error('not built yet');
}

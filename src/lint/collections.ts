import type { Facts, OperationFacts } from '../analysis/facts.ts';
import { shapeOf } from '../runtime/schema/flatten.ts';
import type { Schema } from '../runtime/schema/schema.ts';

export const SAME_LOAD = "That saves the agent's tokens, not the API's load";

/** The schemas from a collection's reply down to its rows, the reply's own first. */
export function shapesToRows({ collection, reply }: OperationFacts, { api }: Facts): Schema[] {
  let shape = shapeOf(reply.value.schema ?? {}, api.schemas);
  const shapes = [shape];
  for (const key of collection?.value.rows ?? []) {
    shape = shapeOf(shape.properties?.[key] ?? {}, api.schemas);
    shapes.push(shape);
  }
  return shapes;
}

/** Whether it takes a body of no stated shape, which may hold filters or paging. */
export function hasOpaqueBody({ body }: OperationFacts, { api }: Facts): boolean {
  return body !== undefined && !shapeOf(body.schema, api.schemas).properties;
}

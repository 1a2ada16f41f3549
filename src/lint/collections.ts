import type { Facts, OperationFacts } from '../analysis/facts.ts';
import { shapeOf, typeOf } from '../runtime/schema/flatten.ts';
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

/** Whether it takes a body of no stated shape, or an object in its query. Either may hold filters or paging. */
export function hasOpaqueInput({ body, operation }: OperationFacts, { api }: Facts): boolean {
  if (body && !shapeOf(body.schema, api.schemas).properties) return true;
  return operation.parameters.some(
    (parameter) =>
      parameter.in.startsWith('query') && typeOf(shapeOf(parameter.schema, api.schemas)) === 'object',
  );
}

import type { Facts, OperationFacts } from '../analysis/facts.ts';
import type { InputRef } from '../runtime/plan/request.ts';
import { shapeOf } from '../runtime/schema/flatten.ts';
import type { Schema } from '../runtime/schema/schema.ts';

/** As many rows as a model can read at once. */
export const FEW_ROWS = 100;

export const SAME_LOAD = "That saves the agent's tokens, not the API's load";

export function inputName(input: InputRef): string {
  return input.in === 'body' ? input.path.join('.') : input.name;
}

export function rowShape({ collection }: OperationFacts, { api }: Facts): Schema | undefined {
  const schema = collection?.value.rowSchema;
  return schema && shapeOf(schema, api.schemas);
}

function rowsShape({ collection, reply }: OperationFacts, { api }: Facts): Schema | undefined {
  const path = collection?.value.rows;
  if (!path) return undefined;
  let schema = reply.value.schema;
  for (const key of path) schema &&= shapeOf(schema, api.schemas).properties?.[key];
  return schema && shapeOf(schema, api.schemas);
}

/** Whether this is a collection that may grow past what a model can read, as far as the spec says. */
export function isOpenCollection(operationFacts: OperationFacts, facts: Facts): boolean {
  const { collection, query, operation } = operationFacts;
  if (!collection) return false;
  const { style, size } = collection.value.paging;
  if (style !== 'none' || size) return true;

  const rows = rowsShape(operationFacts, facts);
  const mostRows = rows?.maxItems ?? rows?.maxProperties ?? rowShape(operationFacts, facts)?.enum?.length;
  if (mostRows !== undefined && mostRows <= FEW_ROWS) return false;
  // A lookup of given ids returns no more rows than the caller asked for.
  return !operation.parameters.some(({ name, required }) => required && query?.inputs.ids?.includes(name));
}

import { isPlural, namesOf, wordSet } from '../analysis/collections/names.ts';
import { hasPluralPath, isNamedAsList } from '../analysis/collections/rows.ts';
import type { Facts, OperationFacts } from '../analysis/facts.ts';
import type { Operation } from '../model/api.ts';
import { shapeOf } from '../runtime/schema/flatten.ts';
import type { Schema } from '../runtime/schema/schema.ts';
import { singular } from '../runtime/words.ts';

/** As many rows as a model can read at once. */
export const FEW_ROWS = 100;

export const SAME_LOAD = "That saves the agent's tokens, not the API's load";

/** Things that an API has a short, fixed list of. */
const VOCABULARIES = wordSet('type kind language locale culture continent enum format scope priority');
const FEW_IN_PROSE = /\b(top|up to|at most|a maximum of) (\d\d?|100|three|five|ten|twenty)\b/i;

export function proseOf({ summary, description }: Operation): string {
  return `${summary ?? ''} ${description ?? ''}`;
}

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

function isShort(operationFacts: OperationFacts, facts: Facts): boolean {
  const { operation, collection } = operationFacts;
  const rows = shapesToRows(operationFacts, facts).at(-1);
  const row = shapeOf(collection?.value.rowSchema ?? {}, facts.api.schemas);
  const mostRows = rows?.maxItems ?? rows?.maxProperties ?? row.enum?.length;
  if (mostRows !== undefined) return mostRows <= FEW_ROWS;
  return (
    VOCABULARIES.has(singular(namesOf(operation).segment.at(-1) ?? '')) ||
    FEW_IN_PROSE.test(proseOf(operation))
  );
}

/** A lookup gives the few rows that a key picks out, and its array is only a wrapper. */
function isLookup({ operation, query, body }: OperationFacts): boolean {
  const requires = (names: string[] = []) =>
    operation.parameters.some(({ name, required }) => required && names.includes(name));
  if (requires(query?.inputs.ids)) return true;

  const { id, summary, endsInParameter } = namesOf(operation);
  const takesKey = endsInParameter || requires(query?.inputs.filter) || body !== undefined;
  const namesMany = [id, summary.slice(1, 4)].some((words) => words.some(isPlural));
  return takesKey && !namesMany && !isNamedAsList(operation) && !hasPluralPath(operation);
}

/**
 * Whether the spec shows a collection that may grow past what a model can read. A guess is enough to offer
 * a shim, which does no harm where it is not needed. It takes more to fail a build.
 */
export function isOpenCollection(operationFacts: OperationFacts, facts: Facts): boolean {
  const { collection, operation } = operationFacts;
  if (!collection) return false;
  const { rows, paging } = collection.value;
  if (paging.style !== 'none') return true;
  if (isShort(operationFacts, facts)) return false;
  if (collection.basis !== 'inference') return true;
  return (rows !== undefined || isNamedAsList(operation)) && !isLookup(operationFacts);
}

/** Whether the operation has a body whose schema doesn't say what it holds, which may be filters or paging. */
export function hasOpaqueBody({ body }: OperationFacts, { api }: Facts): boolean {
  return body !== undefined && !shapeOf(body.schema, api.schemas).properties;
}

import { cachedWords, isPlural, namesOf, wordSet } from '../analysis/collections/names.ts';
import { hasPluralPath, isNamedAsList } from '../analysis/collections/rows.ts';
import type { Facts, OperationFacts } from '../analysis/facts.ts';
import type { Operation } from '../model/api.ts';
import { shapeOf, typeOf } from '../runtime/schema/flatten.ts';
import type { Schema } from '../runtime/schema/schema.ts';
import { singular } from '../runtime/words.ts';
import { proseAffirms } from './prose.ts';

/** As many rows as a model can read at once. */
export const FEW_ROWS = 100;

export const SAME_LOAD = "That saves the agent's tokens, not the API's load";

/** Things that an API has a short, fixed list of. */
const VOCABULARIES = wordSet('type kind language locale culture continent enum format scope priority field');
/** Things that there is one of, whatever array a spec wraps it in. */
const SINGLES = wordSet(
  'balance health version info profile summary total setting config configuration me top',
);
const FEW_IN_PROSE = /\b(top|up to|at most|a maximum of) (\d\d?|100|three|five|ten|twenty)\b/i;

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
  const noun = singular(namesOf(operation).segment.at(-1) ?? '');
  if (VOCABULARIES.has(noun) || (SINGLES.has(noun) && !isNamedAsList(operation))) return true;
  return proseAffirms(operation, FEW_IN_PROSE);
}

/** Whether the path takes several ids, or ends in an item's own id, as `/orders/{orderId}` does. */
function hasOwnIdInPath(operation: Operation): boolean {
  const names = operation.parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => name);
  if (names.some((name) => /^(ids|identifiers|uuids)$/.test(cachedWords(name).at(-1) ?? ''))) return true;

  const { id, segment, endsInParameter } = namesOf(operation);
  if (!endsInParameter || isNamedAsList(operation) || isPlural(id.at(-1))) return false;
  const [owner = ''] = cachedWords(operation.path.slice(operation.path.lastIndexOf('{')))
    .filter((word) => word !== 'id')
    .slice(-1);
  return singular(segment.join('')).endsWith(owner);
}

/** A lookup gives one value, or the few rows that a key picks out. Its array is only a wrapper. */
function isLookup({ operation, collection, query, body }: OperationFacts, { api }: Facts): boolean {
  const requires = (names: string[] = []) =>
    operation.parameters.some(({ name, required }) => required && names.includes(name));
  if (requires(query?.inputs.ids) || hasOwnIdInPath(operation)) return true;

  const { id, summary, endsInParameter } = namesOf(operation);
  if (/^\w+ (one|a single|a specific)\b/.test(summary.join(' ')) && !isNamedAsList(operation)) return true;

  const takesKey = endsInParameter || requires(query?.inputs.filter) || body !== undefined;
  const rowType = typeOf(shapeOf(collection?.value.rowSchema ?? {}, api.schemas));
  const holdsBareValues = rowType !== undefined && rowType !== 'object' && !query?.stubs;
  const namesMany = [id, summary.slice(1, 4)].some((words) => words.some(isPlural));
  return (
    (takesKey || holdsBareValues) && !namesMany && !isNamedAsList(operation) && !hasPluralPath(operation)
  );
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
  return (rows !== undefined || isNamedAsList(operation)) && !isLookup(operationFacts, facts);
}

/** Whether the operation has a body whose schema doesn't say what it holds, which may be filters or paging. */
export function hasOpaqueBody({ body }: OperationFacts, { api }: Facts): boolean {
  return body !== undefined && !shapeOf(body.schema, api.schemas).properties;
}

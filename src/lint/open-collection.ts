import { cachedWords, isPlural, namesOf, wordSet } from '../analysis/collections/names.ts';
import { hasPluralPath, isNamedAsList } from '../analysis/collections/rows.ts';
import type { Facts, OperationFacts } from '../analysis/facts.ts';
import type { Operation } from '../model/api.ts';
import { shapeOf, typeOf } from '../runtime/schema/flatten.ts';
import type { Schema } from '../runtime/schema/schema.ts';
import { plainName, ROWS_KEY } from '../runtime/shims/paging/vocabulary.ts';
import { singular } from '../runtime/words.ts';
import { shapesToRows } from './collections.ts';
import { proseAffirms } from './prose.ts';
import { pathWords } from './resources.ts';

/** As many rows as a model can read at once. */
export const FEW_ROWS = 100;

/** Things that an API has a short, fixed list of, or one of. */
const FEW_OF = wordSet(`
  type kind language locale culture continent region enum format scope priority field column code status state
  transition option method mode level reason unit capability feature permission limit quota rate size flavor
  balance health info summary total stat statistic setting preference config configuration metadata content tier`);
/** Under these, rows are a breakdown of figures. */
const FIGURES = wordSet('stat statistic analysis');
const FIXED_SET = wordSet('available supported possible allowed valid default predefined builtin');
const OFFERED_IN_PROSE = /\b(list of|all) (the )?(\w+ ){0,4}(available|supported)\b/i;
const COMPUTES = /^(generate|calculate|compute|convert|parse|validate)s?$/;
const FEW_IN_PROSE =
  /\b(top|last|latest|up to|at most|a maximum of|limited to) (\d\d?|100|three|five|ten|twenty)\b/i;
/** As in `Get a report`, but not `Get a list of reports` or `Get a user's reports`. */
const ONE_IN_SUMMARY = /^\w+ (for )?(one|an?) (?!(\w+ )?(list|collection|array|set|range|s)\b)/;

function isShort(operationFacts: OperationFacts, row: Schema, facts: Facts): boolean {
  const { operation, collection } = operationFacts;
  const rows = shapesToRows(operationFacts, facts).at(-1);
  const mostRows = rows?.maxItems ?? rows?.maxProperties ?? row.enum?.length;
  if (mostRows !== undefined) return mostRows <= FEW_ROWS;

  const { id, segment, summary } = namesOf(operation);
  const noun = segment.findLast((word) => word !== 'list' && word !== 'all') ?? '';
  const rowsNoun = cachedWords(collection?.value.rows?.at(-1) ?? '').at(-1) ?? '';
  if ([noun, rowsNoun].some((word) => FEW_OF.has(singular(word)) || /(types?|usage)$/.test(word)))
    return true;
  if (pathWords(operation).some((word) => FIGURES.has(word))) return true;
  const isFixedSet = [...id, ...segment, ...summary.slice(0, 6)].some((word) => FIXED_SET.has(word));
  const isCatalogue = !operation.path.includes('{') && proseAffirms(operation, OFFERED_IN_PROSE);
  return isFixedSet || isCatalogue || proseAffirms(operation, FEW_IN_PROSE);
}

/** Whether the path takes several ids, or ends in an item's own id, as `/orders/{orderId}` does. */
function hasOwnIdInPath(operation: Operation): boolean {
  const parameters = operation.parameters.filter((parameter) => parameter.in === 'path');
  if (parameters.some(({ name }) => /^(ids|identifiers|uuids)$/.test(cachedWords(name).at(-1) ?? '')))
    return true;

  const { id, segment, endsInParameter } = namesOf(operation);
  if (!endsInParameter || isNamedAsList(operation) || isPlural(id.at(-1))) return false;
  const lastParameter = operation.path.slice(operation.path.lastIndexOf('{'));
  const owner = cachedWords(lastParameter).findLast((word) => word !== 'id') ?? '';
  return singular(segment.join('')).endsWith(owner);
}

function requires({ operation }: OperationFacts, names: string[] = []): boolean {
  return operation.parameters.some(({ name, required }) => required && names.includes(name));
}

/** A lookup of given ids or symbols has no more rows than the caller named. */
function isAnswerToKeys(operationFacts: OperationFacts): boolean {
  const { ids = [], filter = [] } = operationFacts.query?.inputs ?? {};
  const severalKeys = filter.filter((name) => isPlural(cachedWords(name).at(-1)));
  return requires(operationFacts, [...ids, ...severalKeys]) || hasOwnIdInPath(operationFacts.operation);
}

/** Whether the operation's names say that it gives many things. Some arrays only wrap one. */
function isNamedForMany(operation: Operation): boolean {
  if (hasPluralPath(operation)) return true;
  const { id, segment, summary } = namesOf(operation);

  return isNamedAsList(operation) ? [...id, ...segment, ...summary].some(isPlural) : isPlural(id.at(-1));
}

/** Whether the rows are records that come without asking for any by key, as from `/stock` or a CSV export. */
function givesRecords(operationFacts: OperationFacts, row: Schema): boolean {
  const { operation, collection, query, body, reply } = operationFacts;
  if (namesOf(operation).endsInParameter || body || requires(operationFacts, query?.inputs.filter))
    return false;
  if (query?.stubs || reply.value.format === 'csv' || reply.value.format === 'ndjson') return true;
  // An array under a name of its own, in a reply that is named for one thing, is a part of that thing.
  if (!collection?.value.rows?.every((key) => ROWS_KEY.test(plainName(key)))) return false;
  return Object.keys(row.properties ?? {}).some((name) =>
    /^(id|uuid|sku|key)$/.test(cachedWords(name).at(-1) ?? ''),
  );
}

/**
 * Whether the spec shows a collection that may grow past what a model can read. A guess is enough to offer
 * a shim, which does no harm where it is not needed. It takes more to fail a build.
 */
export function isOpenCollection(operationFacts: OperationFacts, facts: Facts): boolean {
  const { collection, operation } = operationFacts;
  if (!collection) return false;
  const { rows, keyed, rowSchema = {}, paging } = collection.value;
  if (paging.style !== 'none') return true;

  const row = shapeOf(rowSchema, facts.api.schemas);
  if (isShort(operationFacts, row, facts)) return false;
  if (collection.basis !== 'inference') return true;
  if (isAnswerToKeys(operationFacts) || COMPUTES.test(namesOf(operation).summary[0] ?? '')) return false;
  if (rows === undefined) {
    const [reply = {}] = shapesToRows(operationFacts, facts);
    const isOneValue = !['object', 'array'].includes(typeOf(reply) ?? 'object');
    return !isOneValue && isNamedAsList(operation) && hasPluralPath(operation);
  }
  const saysOne = ONE_IN_SUMMARY.test(namesOf(operation).summary.join(' '));
  if (saysOne && !hasPluralPath(operation)) return false;
  // A map whose rows hold only their key is as often one item's settings as a collection.
  if (keyed && Object.keys(row.properties ?? {}).length <= 1) return isNamedAsList(operation);
  return isNamedForMany(operation) || givesRecords(operationFacts, row);
}

import { hasPluralPath, isNamedAsList } from '../analysis/collections/wording.ts';
import type { Facts, OperationFacts } from '../analysis/facts.ts';
import { namesOf } from '../analysis/operation-names.ts';
import { cachedWords, isPlural } from '../analysis/words.ts';
import type { Operation } from '../model/api.ts';
import { shapeOf } from '../runtime/schema/flatten.ts';
import { typeOf } from '../runtime/schema/keywords.ts';
import type { Schema } from '../runtime/schema/schema.ts';
import { isBookkeeping, ROWS_KEY, SIDE_KEY } from '../runtime/shims/paging/vocabulary.ts';
import { isObject } from '../runtime/values.ts';
import { plainName, singular, wordSet } from '../runtime/words.ts';
import { shapesToRows } from './collections.ts';
import { pathWords } from './resources.ts';
import { isShortList } from './short-list.ts';

const COMPUTES = /^(generate|calculate|compute|convert|parse|validate)s?$/;
/** An array under such a name is one answer, or a breakdown of it. */
const ONE_ANSWER = wordSet('balance health info summary status metadata config configuration usage content');
const FIGURES = /^(stat|statistic)$/;
/** As in `Get a report`, but not `Get a list of reports` or `Get a user's reports`. */
const ONE_IN_SUMMARY = /^\w+ (for )?(one|an?) (?!(\w+ ){0,2}(list|collection|array|set|range|s)\b)/;
const NEWEST_IN_SUMMARY = /^(\w+ )?(the )?(last|latest|most recent) /;

/** What the operationId asks for: "pets" in `findPetsByStatus`. */
function subjectOf(operation: Operation): string | undefined {
  const { id } = namesOf(operation);
  const end = id.findIndex((word) => /^(by|for|of|from|in|with)$/.test(word));
  return (end < 0 ? id : id.slice(0, end)).at(-1);
}

/** Whether the path ends in an item's own id, as `/orders/{orderId}` does and `/orders/{shopId}` doesn't. */
function endsInOwnId(operation: Operation): boolean {
  const { id, segment, endsInParameter } = namesOf(operation);
  if (!endsInParameter || isNamedAsList(operation) || segment.includes('by')) return false;
  // `getOrdersById` only repeats its path.
  const subject = subjectOf(operation);
  if (isPlural(id.at(-1)) || (isPlural(subject) && subject !== segment.at(-1))) return false;
  const lastParameter = operation.path.slice(operation.path.lastIndexOf('{'));
  const owner = cachedWords(lastParameter).findLast((word) => word !== 'id') ?? '';
  return singular(segment.join('')).endsWith(owner);
}

/** Whether the names say that it gives one thing, which some APIs wrap in an array. */
function isNamedForOne(operation: Operation): boolean {
  const { segment, summary } = namesOf(operation);
  if (endsInOwnId(operation) || COMPUTES.test(summary[0] ?? '')) return true;
  const isAnswer =
    ONE_ANSWER.has(segment.at(-1) ?? '') || pathWords(operation).some((word) => FIGURES.test(word));
  if (isAnswer && !isNamedAsList(operation)) return true;
  if (hasPluralPath(operation)) return false;
  const opening = summary.join(' ');
  return ONE_IN_SUMMARY.test(opening) || (NEWEST_IN_SUMMARY.test(opening) && !summary.some(isPlural));
}

function isNamedForMany(operation: Operation): boolean {
  return hasPluralPath(operation) || isNamedAsList(operation) || isPlural(subjectOf(operation));
}

/** Whether the rows are one part of a larger thing, as a recipe's steps are. */
function isPartOfReply(operationFacts: OperationFacts, facts: Facts): boolean {
  const { operation, collection } = operationFacts;
  const key = collection?.value.rows?.at(-1);
  if (key === undefined || ROWS_KEY.test(plainName(key))) return false;
  const words = cachedWords(key).map(singular);
  if (words.every((word) => pathWords(operation).includes(word))) return false;

  const { properties = {} } = shapesToRows(operationFacts, facts).at(-2) ?? {};
  const others = Object.entries(properties)
    .filter(([name]) => name !== key && !isBookkeeping(name) && !SIDE_KEY.test(plainName(name)))
    .map(([, schema]) => shapeOf(schema, facts.api.schemas));
  if (others.some(({ items, additionalProperties }) => items || isObject(additionalProperties))) return true;

  const names = [...namesOf(operation).id.map(singular), ...pathWords(operation)];
  if (names.includes(words.at(-1) ?? '')) return false;
  return others.length > 0 || !(hasPluralPath(operation) || isNamedAsList(operation));
}

/** Whether rows of several fields come without the caller giving any key, as from `/stock` or a CSV export. */
function givesRecordsUnasked(
  { operation, collection, query, body, reply }: OperationFacts,
  facts: Facts,
): boolean {
  const filters = query?.inputs.filter ?? [];
  const needsKey = operation.parameters.some(({ name, required }) => required && filters.includes(name));
  if (needsKey || body || namesOf(operation).endsInParameter) return false;
  if (query?.stubs || reply.value.format === 'csv' || reply.value.format === 'ndjson') return true;
  return shapeOf(collection?.value.rowSchema ?? {}, facts.api.schemas).properties !== undefined;
}

/** With no rows in the schema, the names must agree. To outweigh the schema of one object, so must the summary. */
function isListByName(operation: Operation, reply: Schema): boolean {
  const { segment, summary } = namesOf(operation);
  if (!['object', 'array'].includes(typeOf(reply) ?? 'object')) return false;
  if (reply.properties && !summary.includes(segment.at(-1) ?? '')) return false;
  return isNamedAsList(operation) && hasPluralPath(operation);
}

/** Whether the spec bears out an inferred collection that has no pages to show for it. */
function isSurelyMany(operationFacts: OperationFacts, facts: Facts): boolean {
  const { operation, collection } = operationFacts;
  const { rows, keyed, rowSchema = {} } = collection?.value ?? {};
  if (isNamedForOne(operation)) return false;
  if (rows === undefined) {
    const [reply = {}] = shapesToRows(operationFacts, facts);
    return isListByName(operation, reply);
  }
  if (isPartOfReply(operationFacts, facts)) return false;
  // A map whose rows hold only their key is as often one item's settings as a collection.
  if (keyed && Object.keys(shapeOf(rowSchema, facts.api.schemas).properties ?? {}).length <= 1)
    return isNamedAsList(operation);
  return isNamedForMany(operation) || givesRecordsUnasked(operationFacts, facts);
}

/**
 * Whether the spec shows a collection that may grow past what a model can read. A guess is enough to offer
 * a shim, which does no harm where it is not needed. It takes more to fail a build.
 */
export function isOpenCollection(operationFacts: OperationFacts, facts: Facts): boolean {
  const { collection } = operationFacts;
  if (!collection) return false;
  if (collection.value.paging.style !== 'none') return true;
  if (isShortList(operationFacts, facts)) return false;
  return collection.basis !== 'inference' || isSurelyMany(operationFacts, facts);
}

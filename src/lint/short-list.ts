import type { Facts, OperationFacts } from '../analysis/facts.ts';
import { namesOf } from '../analysis/operation-names.ts';
import { cachedWords } from '../analysis/words.ts';
import type { Operation } from '../model/api.ts';
import { shapeOf } from '../runtime/schema/flatten.ts';
import { ROWS_KEY } from '../runtime/shims/paging/vocabulary.ts';
import { singular, wordSet } from '../runtime/words.ts';
import { shapesToRows } from './collections.ts';
import { pathWords } from './resources.ts';

/** As many rows as a model can read at once. */
export const FEW_ROWS = 100;

/** Only words that never name a business's own records, as `codes`, `units` and `statuses` can. */
const VOCABULARIES = wordSet(`
  type kind enum format mode priority language locale culture continent capability setting preference`);
const BOUND =
  /\b(?:top|last|latest|up to|at most|a maximum of|limited to) (?:\d\d?|100|three|five|ten|twenty)((?: [a-z]+){1,3})/gi;
const KEYS = /^(ids|identifiers|uuids|guids|keys|symbols|tickers)$/;

/** "The top 10 orders" bounds the rows of `/orders`, and "orders of the last 30 days" doesn't. */
function isBoundedInProse(operation: Operation): boolean {
  const prose = `${operation.summary ?? ''}\n${operation.description ?? ''}`;
  const namesRows = (word: string) => ROWS_KEY.test(word) || pathWords(operation).includes(singular(word));
  return [...prose.matchAll(BOUND)].some(([, things = '']) => {
    const [counted = ''] = things.split(/ (?:of|for|in|by|per|from)\b/);
    return cachedWords(counted).some(namesRows);
  });
}

/** A lookup of given ids has no more rows than the caller named. */
function answersKeys({ operation, query }: OperationFacts): boolean {
  if (/batch.?get/i.test(operation.path)) return true;
  const namesKeys = (name: string) =>
    query?.inputs.ids?.includes(name) || KEYS.test(cachedWords(name).at(-1) ?? '');
  return operation.parameters.some(({ name, required }) => required && namesKeys(name));
}

function isVocabulary({ operation, collection }: OperationFacts): boolean {
  const { id, segment, summary } = namesOf(operation);
  const noun = segment.findLast((word) => word !== 'list' && word !== 'all') ?? '';
  const rowsNoun = cachedWords(collection?.value.rows?.at(-1) ?? '').at(-1) ?? '';
  if ([noun, rowsNoun].some((word) => VOCABULARIES.has(singular(word)))) return true;
  return [...id, ...segment, ...summary.slice(0, 6)].includes('supported');
}

/** Whether the spec shows that a collection stays short enough to read whole. */
export function isShortList(operationFacts: OperationFacts, facts: Facts): boolean {
  const { operation, collection } = operationFacts;
  const rows = shapesToRows(operationFacts, facts).at(-1);
  const row = shapeOf(collection?.value.rowSchema ?? {}, facts.api.schemas);
  const mostRows = rows?.maxItems ?? rows?.maxProperties ?? row.enum?.length;
  if (mostRows !== undefined) return mostRows <= FEW_ROWS;
  return isVocabulary(operationFacts) || answersKeys(operationFacts) || isBoundedInProse(operation);
}

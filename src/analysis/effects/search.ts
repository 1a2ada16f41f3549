import type { Operation } from '../../model/api.ts';
import type { BodyPlan } from '../../runtime/plan/request.ts';
import { shapeOf } from '../../runtime/schema/flatten.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import type { SchemaSource } from '../../runtime/schema/schema.ts';
import { anyOf } from '../../runtime/words.ts';
import { findPagingInputs } from '../collections/input-roles.ts';
import { type Input, inputsOf } from '../collections/inputs.ts';
import { namesOf } from '../operation-names.ts';
import { isPlural } from '../words.ts';
import { isChangeVerb, READ_VERBS, SEARCH_VERBS, verbsOf } from './verbs.ts';

const SEARCH_INPUT = anyOf(`
  q quer(?:y|ies)(?:string|text)? \\w*filter\\w* \\w*search\\w* \\w*criteri(?:a|on) where conditions? keywords? terms? jql
  sort\\w* orderby facets? selector`);
/** A statement in a query language can change things too, and so can a search with something to put in. */
const CHANGING_INPUT = anyOf(
  'sql\\w* statements? mutation command script operationname variables replace(?:ment|with)? update',
);
const QUERY_LANGUAGE = /\b(sql|graphql|cypher|sparql|gremlin|flux)\b/i;

/** Whether any name says that the operation does more than read, as `findOrCreate` and `savedSearch` do. */
function saysMoreThanSearch(operation: Operation): boolean {
  const { words, id, summary } = verbsOf(operation);
  const names = namesOf(operation);
  if ([id, summary].some((verb) => verb && !READ_VERBS.has(verb) && !/^(run|execute)$/.test(verb)))
    return true;
  const [, second = '', third = ''] = names.summary;
  if (/^(and|or)$/.test(second) && !READ_VERBS.has(third)) return true;
  return [...words, ...names.segment].some(
    (word) => isChangeVerb(word) || /^(and|or|saved|replace|new)$/.test(word),
  );
}

function isNamedAsSearch(operation: Operation): boolean {
  if (saysMoreThanSearch(operation)) return false;
  const { id: allWords, segment, endsInParameter } = namesOf(operation);
  const { words, id = '', summary = '' } = verbsOf(operation);
  if (SEARCH_VERBS.has(summary)) return true;
  // In `postList` and `shoppingList`, the list is what gets created.
  const isVerbHere =
    words.length === allWords.length &&
    (id === words[0] || id !== words.at(-1) || /^(search|find)$/.test(id));
  if (isVerbHere && (SEARCH_VERBS.has(id) || /^(get|fetch|retrieve|describe)$/.test(id))) return true;
  if (endsInParameter) return false;
  const [first = '', last = ''] = [segment[0], segment.at(-1)];
  return (
    /^(search|query|find)$/.test(first) || last === 'search' || (last === 'list' && isPlural(words.at(-2)))
  );
}

/** Whether a request holds what a search would: conditions, an order or a page. */
function asksForRows(operation: Operation, inputs: Input[]): boolean {
  const isChanging = ({ name, description }: Input) =>
    CHANGING_INPUT.test(name) || (name === 'query' && QUERY_LANGUAGE.test(description));
  if (inputs.some(isChanging) || QUERY_LANGUAGE.test(`${operation.path} ${operation.summary}`)) return false;
  if (Object.keys(findPagingInputs(inputs)).length > 0) return true;

  // Text under `query`, sent to something named only "query", may be in any language.
  const { id, segment } = namesOf(operation);
  const isFreeQuery = [...id, ...segment].includes('query') && ![...id, ...segment].includes('search');
  return inputs.some(
    ({ name, schema }) =>
      SEARCH_INPUT.test(name) && !(isFreeQuery && /^q/.test(name) && typeOf(schema) === 'string'),
  );
}

/** Whether a POST's name and body both say that it only searches. */
export function onlySearches(
  operation: Operation,
  body: BodyPlan | undefined,
  schemas: SchemaSource,
): boolean {
  if (!isNamedAsSearch(operation) || operation.responses.some(({ status }) => status === '201')) return false;
  if (body && (body.format === 'binary' || typeOf(shapeOf(body.schema, schemas)) === 'array')) return false;
  const inputs = inputsOf(operation, body, schemas);
  return asksForRows(
    operation,
    inputs.filter(({ ref }) => ref.in === 'body' || ref.in === 'query'),
  );
}

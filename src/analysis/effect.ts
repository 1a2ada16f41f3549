import type { Api, Operation } from '../model/api.ts';
import type { Effect } from '../runtime/plan/operation.ts';
import { shapeOf, typeOf } from '../runtime/schema/flatten.ts';
import { anyOf } from '../runtime/shims/paging/vocabulary.ts';
import { envelopeOf } from './collections/envelope.ts';
import { findPagingInputs } from './collections/input-roles.ts';
import { inputsOf } from './collections/inputs.ts';
import { isPlural, namesOf, wordSet } from './collections/names.ts';
import type { Fact, OperationFacts } from './facts.ts';

type Known = Pick<OperationFacts, 'operation' | 'settings' | 'body' | 'reply'>;

const SAFE_METHODS = wordSet('GET HEAD OPTIONS TRACE QUERY');

const SEARCH_VERBS = wordSet('search query find list lookup filter browse');
const READ_VERBS = new Set([
  ...SEARCH_VERBS,
  ...wordSet(`
    get read fetch retrieve show view describe check count download export preview validate verify test is has can
    return obtain display load inspect calculate compute estimate compare provide enumerate head poll watch look`),
]);
const DELETE_VERBS = wordSet('delete remove destroy purge erase wipe');
/** Verbs that are seldom anything else. */
const CHANGE_VERBS = wordSet(`
  create add insert edit modify save send cancel revoke reset restart reboot shutdown enable disable activate deactivate
  approve reject unsubscribe subscribe logout logoff signout unlock unblock unpublish unassign unfollow unarchive
  rename terminate kill suspend regenerate resend submit toggle increment decrement unregister deregister update set
  assign publish flush invalidate clear acknowledge dismiss upsert`);
/** Verbs that are also nouns or adjectives, as in `/orders/open` and `/release/{id}`. */
const AMBIGUOUS_VERBS = wordSet(`
  start stop pause resume close reopen run execute trigger move copy merge mark lock block archive restore refund
  transfer register upload import sync refresh rotate confirm accept decline apply install uninstall deploy drop change`);
/** After a verb these make it part of a noun, as in `resetPolicy` and `/delete-status`. */
const NOUN_ENDINGS = wordSet(`
  status history log logs policy policies info list preview form options reasons requests count progress result results
  schema template url link date time ons on summary eligibility metadata meta page`);

const SEARCH_INPUT = anyOf(`
  q \\w*quer(?:y|ies)\\w* \\w*filter\\w* \\w*search\\w* \\w*criteri(?:a|on) where conditions? keywords? terms? jql
  sort\\w* orderby facets? expression selector match`);
const STATEMENT_INPUT = anyOf('sql\\w* statements? mutation command script operationname variables');

const isChangeVerb = (word: string) => DELETE_VERBS.has(word) || CHANGE_VERBS.has(word);
const isVerb = (word: string) => READ_VERBS.has(word) || isChangeVerb(word) || AMBIGUOUS_VERBS.has(word);

function inferred(value: Effect, evidence: string): Fact<Effect> {
  return { value, basis: 'inference', evidence };
}

export function findEffect(facts: Known, api: Api): Fact<Effect> {
  const { operation, settings } = facts;
  const { method } = operation;
  if (settings.effect) return { value: settings.effect, basis: 'config', evidence: 'the config says so' };
  if (method === 'DELETE') return inferred('delete', 'is a DELETE');

  if (SAFE_METHODS.has(method)) {
    const verb = method === 'GET' ? changingVerb(facts, api) : undefined;
    if (!verb) return inferred('read', `is a ${method}`);
    return inferred(DELETE_VERBS.has(verb) ? 'delete' : 'write', `is a GET, but its name says "${verb}"`);
  }

  const deleting = deletingVerb(operation);
  if (deleting) return inferred('delete', `is a ${method} whose name says "${deleting}"`);
  if (method === 'POST' && isNamedAsSearch(operation) && asksForRows(facts, api)) {
    return inferred('read', 'is a POST whose name and body both say that it searches');
  }
  return inferred('write', `is a ${method}`);
}

/** The summary's first word, without the ending of `Deletes` or `Searches`. */
function summaryVerb(operation: Operation): string | undefined {
  const [word = ''] = namesOf(operation).summary;
  return [word, word.replace(/s$/, ''), word.replace(/es$/, ''), word.replace(/ies$/, 'y')].find(isVerb);
}

/** The words of the operationId, without the method that generated ids start or end with. */
function ownWords(operation: Operation): string[] {
  const { id } = namesOf(operation);
  const method = operation.method.toLowerCase();
  if (id.at(-2) === 'using' && id.at(-1)?.startsWith(method)) return id.slice(0, -2);
  return method === 'post' && id[0] === method ? id.slice(1) : id;
}

/** The verb that opens or ends a name, unless it is part of a noun. */
function actionIn(words: string[]): string | undefined {
  const [first = '', second = ''] = words;
  if (/^(log|sign)$/.test(first) && /^(out|off)$/.test(second)) return 'logout';
  if (words.length > 1 && NOUN_ENDINGS.has(words.at(-1) ?? '') && !DELETE_VERBS.has(first)) return undefined;
  if (DELETE_VERBS.has(first) && /^(status|preview|progress|requests|policy)$/.test(words.at(-1) ?? ''))
    return undefined;
  const verb = words.find(isVerb);
  // In `ruleSet` and `lastUpdate` the verb is a noun.
  return verb !== first && (verb === 'set' || verb === 'update') ? undefined : verb;
}

/** A verb in a path's own query, as in `/api?action=delete`. */
function actionInQuery({ path }: Operation): string | undefined {
  const value = /[?#&](?:action|op|cmd|command|method|do)=([A-Za-z][a-z]*)/i.exec(path)?.[1];
  return value?.replace(/(?<=[a-z])[A-Z].*/, '').toLowerCase();
}

/** The word that shows a GET to change something. */
function changingVerb(facts: Known, api: Api): string | undefined {
  const { operation } = facts;
  const { segment } = namesOf(operation);
  const words = ownWords(operation);
  const inId = actionIn(words);
  const inPath = actionInQuery(operation) ?? actionIn(segment);
  const inSummary = summaryVerb(operation);
  const changes = (verb: string | undefined) => verb !== undefined && isVerb(verb) && !READ_VERBS.has(verb);
  const reads = (verb: string | undefined) => verb !== undefined && READ_VERBS.has(verb);
  const changing = [inId, inPath, inSummary].filter((verb): verb is string => changes(verb));
  if (changing.length === 0) return undefined;

  const verb = changing.find((each) => DELETE_VERBS.has(each)) ?? changing.find(isChangeVerb);
  const leadsId = inId === words[0] && changes(inId);
  if (leadsId && inId && isChangeVerb(inId) && !reads(inSummary)) return verb;
  if (returnsRows(facts, api) && !(verb && changing.length > 1)) return undefined;
  if (reads(inSummary)) return leadsId && inId === inPath ? verb : undefined;
  // Ids made from the method and the path start with `get` whatever the operation does.
  if (reads(inId)) {
    const isBareAction =
      inId === 'get' && segment.length === 1 && inPath !== undefined && isChangeVerb(inPath);
    const isSaidTwice = changes(inPath) && changes(inSummary);
    return isSaidTwice || (isBareAction && inPath !== 'update' && inPath !== 'set')
      ? (verb ?? inPath)
      : undefined;
  }
  if (verb) return verb;
  const startsSomething = leadsId && !isPlural(words.at(-1)) && words.length > 1;
  return changing.length > 1 || startsSomething ? changing[0] : undefined;
}

function returnsRows({ reply }: Known, { schemas }: Api): boolean {
  const { schema } = reply.value;
  if (!schema) return false;
  return envelopeOf(schema, schemas).candidates.some(
    (rows) => rows.otherFields === 0 && rows.holdsObjects && !rows.side,
  );
}

function deletingVerb(operation: Operation): string | undefined {
  const words = ownWords(operation);
  const inId = words.find(isVerb);
  const { segment, endsInParameter } = namesOf(operation);
  const inPath =
    actionInQuery(operation) ?? (endsInParameter && segment.length > 1 ? undefined : actionIn(segment));
  // `cancelDelete` and `createDeleteRequest` delete nothing, but a `delete` anywhere after a noun does.
  const said =
    inId && (isChangeVerb(inId) || words[0] === inId)
      ? [inId]
      : [words.at(-1), inId, inPath, summaryVerb(operation)];
  return said.find((verb) => verb !== undefined && DELETE_VERBS.has(verb));
}

function isNamedAsSearch(operation: Operation): boolean {
  const { segment, endsInParameter, summary } = namesOf(operation);
  const words = ownWords(operation);
  const inSummary = summaryVerb(operation);
  const inId = words.find(isVerb);
  if ([inId, inSummary].some((verb) => verb && !READ_VERBS.has(verb) && !/^(run|execute)$/.test(verb)))
    return false;
  // `findOrCreate`, `searchAndReplace`, `savedSearch`.
  if (words.some((word) => isChangeVerb(word) || /^(and|or|saved|replace|new)$/.test(word))) return false;
  if (/^(and|or)$/.test(summary[1] ?? '') && !READ_VERBS.has(summary[2] ?? '')) return false;
  if (segment.some((word) => isChangeVerb(word) || word === 'saved')) return false;

  // `list` and `filter` are as often the thing that a POST creates.
  const isSearch = (word: string | undefined) => word === 'search' || word === 'query' || word === 'find';
  const isOwnId = words.length === namesOf(operation).id.length;
  if (isOwnId && inId && (SEARCH_VERBS.has(inId) || /^(get|fetch|retrieve|describe)$/.test(inId))) {
    if (words[0] === inId || isSearch(inId) || inId !== words.at(-1) || inSummary) return true;
  }
  if (inSummary && SEARCH_VERBS.has(inSummary)) return true;
  if (endsInParameter) return false;
  return (
    isSearch(segment[0]) || isSearch(segment.at(-1)) || (segment.at(-1) === 'list' && isPlural(words.at(-2)))
  );
}

/** Whether a request holds what a search would: conditions, an order or a page. */
function asksForRows({ operation, body }: Known, { schemas }: Api): boolean {
  if (body?.format === 'binary' || operation.responses.some(({ status }) => status === '201')) return false;
  if (body && typeOf(shapeOf(body.schema, schemas)) === 'array') return false;
  const inputs = inputsOf(operation, body, schemas).filter(
    ({ ref }) => ref.in === 'body' || ref.in === 'query',
  );
  // A statement in a query language can change things too.
  const isStatement = ({ name, description }: (typeof inputs)[number]) =>
    STATEMENT_INPUT.test(name) || (name === 'query' && /\b(sql|graphql|cypher|sparql)\b/i.test(description));
  if (inputs.some(isStatement) || /graphql|sql\b/i.test(operation.path)) return false;
  return (
    Object.keys(findPagingInputs(inputs)).length > 0 || inputs.some(({ name }) => SEARCH_INPUT.test(name))
  );
}

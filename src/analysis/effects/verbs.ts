import type { Operation } from '../../model/api.ts';
import { memoize } from '../../runtime/values.ts';
import { wordSet } from '../../runtime/words.ts';
import { namesOf } from '../operation-names.ts';
import { cachedWords, isPlural } from '../words.ts';

export const SEARCH_VERBS = wordSet('search query find list lookup filter browse');
export const READ_VERBS = new Set([
  ...SEARCH_VERBS,
  ...wordSet(`
    get read fetch retrieve show view describe check count download export preview validate verify test is has can should
    return obtain display load inspect calculate compute estimate compare provide give enumerate represent poll watch look`),
]);
export const DELETE_VERBS = wordSet('delete remove destroy purge erase wipe');
/** Verbs that are seldom anything else. */
const CHANGE_VERBS = wordSet(`
  create add insert edit modify save send cancel revoke reset restart reboot shutdown enable disable activate deactivate
  approve reject unsubscribe subscribe logout logoff signout unlock unblock unpublish unassign unfollow unarchive
  rename terminate kill suspend regenerate resend submit toggle increment decrement unregister deregister update set
  assign publish flush invalidate clear acknowledge dismiss upsert reopen uninstall truncate`);
/** Verbs that are also nouns or adjectives, as in `/orders/archive` and `/transfer/{id}`. */
const AMBIGUOUS_VERBS = wordSet(`
  start stop pause resume close run execute trigger move copy merge mark lock block archive restore refund follow vote
  transfer register upload import sync refresh rotate confirm accept decline apply install deploy drop change pay`);

export const isChangeVerb = (word: string) => DELETE_VERBS.has(word) || CHANGE_VERBS.has(word);
const isVerb = (word: string) => READ_VERBS.has(word) || isChangeVerb(word) || AMBIGUOUS_VERBS.has(word);

/** The verb in each of the places where a spec names an operation. */
export interface Verbs {
  /** The operationId's words, without the method that generated ids start or end with. */
  words: string[];
  id?: string;
  path?: string;
  summary?: string;
}

function ownWords(operation: Operation): string[] {
  const { id } = namesOf(operation);
  const method = operation.method.toLowerCase();
  if (id.at(-2) === 'using' && id.at(-1)?.startsWith(method)) return id.slice(0, -2);
  return method !== 'get' && id[0] === method ? id.slice(1) : id;
}

/** The verb of a name. Past its first word, only a plain verb counts: in `ruleSet` and `for-edit` there is none. */
function verbIn(words: string[]): string | undefined {
  const [first = '', second = ''] = words;
  if (/^(log|sign)$/.test(first) && /^(out|off)$/.test(second)) return 'logout';
  if (isVerb(first)) return first;
  return words.find((word, index) => {
    if (/^(for|to|last|next|auto|on)$/.test(words[index - 1] ?? '') || word === 'set') return false;
    return READ_VERBS.has(word) || isChangeVerb(word);
  });
}

const ACTION_IN_QUERY = /[?#&](?:action|op|cmd|command|method|do)=([\w.-]+)/i;
const ACTION_PARAMETER = /^(action|op|cmd|command|method|do)$/i;

/** The action that a query names, as in `/api?action=delete` or a parameter with just that value. */
function namedAction({ path, parameters }: Operation): string | undefined {
  const choices =
    parameters.find((each) => each.in === 'query' && each.required && ACTION_PARAMETER.test(each.name))
      ?.schema.enum ?? [];
  const actions = [ACTION_IN_QUERY.exec(path)?.[1], ...choices];
  const verbs = actions.flatMap((action) =>
    typeof action === 'string' ? (verbIn(cachedWords(action)) ?? []) : [],
  );
  // One choice that deletes is enough to make the operation unsafe.
  return verbs.find((verb) => DELETE_VERBS.has(verb)) ?? verbs.find(isChangeVerb) ?? verbs[0];
}

export const verbsOf = memoize((operation: Operation): Verbs => {
  const { segment, summary } = namesOf(operation);
  const words = ownWords(operation);
  const [opening = ''] = summary;
  const forms = [
    opening,
    opening.replace(/s$/, ''),
    opening.replace(/es$/, ''),
    opening.replace(/ies$/, 'y'),
  ];
  const inSummary = forms.find(isVerb);
  // The summary shows where `/sendtx` divides.
  const opensWithIt = (word: string) =>
    inSummary !== undefined &&
    (word === inSummary || (isChangeVerb(inSummary) && word.startsWith(inSummary) && !isPlural(word)));
  const inPath =
    namedAction(operation) ?? verbIn(segment) ?? (segment.some(opensWithIt) ? inSummary : undefined);
  return { words, id: verbIn(words), path: inPath, summary: inSummary };
});

// What an operation's name, path and summary say about how many things it returns.
import type { Operation } from '../../model/api.ts';
import { wordSet } from '../../runtime/words.ts';
import { READ_VERBS, verbsOf } from '../effects/verbs.ts';
import { namesOf } from '../operation-names.ts';
import { isPlural } from '../words.ts';

const LIST_VERBS = wordSet('list lists search searches query browse enumerate');

const isOne = (word = '') => /^(a|an|one)$/.test(word);

const SAYS_LIST = /^\w+ (all (?!(the )?(details|info))|multiple )|\b(list|collection|array) of /;

/** Whether an operation's own name says that it returns many things. */
export function isNamedAsList(operation: Operation): boolean {
  const { id, segment, summary, endsInParameter } = namesOf(operation);
  const isOfOne = isOne(summary[1]) && endsInParameter;
  if (LIST_VERBS.has(id[0] ?? '') || (LIST_VERBS.has(summary[0] ?? '') && !isOfOne)) return true;
  if (SAYS_LIST.test(summary.slice(0, 8).join(' '))) return true;
  // `getList` at `/lists/{id}` gets one list.
  if (endsInParameter) return false;
  const isListWord = (word: string) => word === 'all' || (word !== 'lists' && LIST_VERBS.has(word));
  return id.some(isListWord) || isListWord(segment[0] ?? '') || isListWord(segment.at(-1) ?? '');
}

const SINGLE_THINGS = wordSet(`
  settings preferences details stats statistics status credentials options properties metrics analytics diagnostics
  contents permissions limits capabilities totals counts exists defaults docs requirements args results informations values whois gis cors os aws`);

/** Whether the path names many things, as `/tickets` does. */
export function hasPluralPath(operation: Operation): boolean {
  const { segment, endsInParameter } = namesOf(operation);
  const noun = segment.at(-1) ?? '';
  return !endsInParameter && isPlural(noun) && !SINGLE_THINGS.has(noun);
}

const AFTER_OBJECT = wordSet(
  'by for of from in on to with that which about and as at associated using given',
);

/** What a name or summary asks for: "the files" in "Returns the files of a user". */
function objectAskedFor(operation: Operation): string[] {
  const { id, summary, segment } = namesOf(operation);
  const name = id.length === 0 && READ_VERBS.has(segment[0] ?? '') ? segment : id;
  const words = summary.length > 1 ? summary : name;
  const end = words.findIndex((word, index) => index > 1 && AFTER_OBJECT.has(word));
  return words.slice(1, end < 0 ? undefined : end);
}

/** Whether that is plural, as in `getStationsByEvent`. */
export function asksForMany(operation: Operation): boolean {
  const { segment, endsInParameter } = namesOf(operation);
  const phrase = objectAskedFor(operation);
  const noun = phrase.at(-1) ?? '';
  if (phrase.length > 4 || isOne(phrase[0])) return false;
  // Names made from an item's path repeat its plural: `getTicketsById`.
  if (endsInParameter && noun === segment.at(-1) && !READ_VERBS.has(segment[0] ?? '')) return false;
  return isPlural(noun) && !SINGLE_THINGS.has(noun);
}

/** Whether its answer is a number, as at `/orders/count`. A list tool would give a breakdown in its place. */
export function asksForCount(operation: Operation): boolean {
  const { id, segment, endsInParameter } = namesOf(operation);
  return id[0] === 'count' || (!endsInParameter && segment.at(-1) === 'count');
}

const DIGESTS = wordSet('summary total totals count number');

/** Whether the summary asks for one thing, as "Returns a rate" and "Summary of top-ups" do. */
export function asksForOne(operation: Operation): boolean {
  const { summary } = namesOf(operation);
  if (summary.slice(0, 2).some((word) => DIGESTS.has(word))) return true;
  const phrase = objectAskedFor(operation);
  const isOfMany =
    summary[phrase.length + 1] === 'of' || phrase.some((word) => isPlural(word) || LIST_VERBS.has(word));
  return READ_VERBS.has(verbsOf(operation).summary ?? '') && isOne(phrase[0]) && !isOfMany;
}

/** Whether it looks like `getTicket` at `/tickets/{id}`. */
export function isNamedAsItem(operation: Operation): boolean {
  const { id, segment, endsInParameter } = namesOf(operation);
  const noun = segment.at(-1);
  const namesOthers = id.some((word) => word !== noun && isPlural(word) && !SINGLE_THINGS.has(word));
  return (
    endsInParameter && isPlural(noun) && !namesOthers && !isNamedAsList(operation) && !asksForMany(operation)
  );
}

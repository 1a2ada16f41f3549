import type { Operation } from '../../model/api.ts';
import { singular } from '../../runtime/words.ts';
import type { Candidate, Envelope } from './envelope.ts';
import { cachedWords, isPlural, namesOf, wordSet } from './names.ts';

const LIST_VERBS = wordSet('list lists search searches query browse enumerate');

/** Whether an operation's own name says that it returns many things. */
export function isNamedAsList(operation: Operation): boolean {
  const { id, segment, summary, endsInParameter } = namesOf(operation);
  if (LIST_VERBS.has(id[0] ?? '') || LIST_VERBS.has(summary[0] ?? '')) return true;
  if (/^\w+ (all|(a |the )?(\w+ )?(list|collection|array) of)\b/.test(summary.join(' '))) return true;
  // `getList` at `/lists/{id}` gets one list.
  if (endsInParameter) return false;
  const isListWord = (word: string) => word === 'all' || (word !== 'lists' && LIST_VERBS.has(word));
  return id.some(isListWord) || isListWord(segment[0] ?? '') || isListWord(segment.at(-1) ?? '');
}

const SINGLE_THINGS = wordSet(`
  settings preferences details stats statistics status credentials options properties metrics analytics diagnostics
  contents permissions limits capabilities totals counts exists defaults dns tls sms https cors os ws js css aws`);

/** Whether the path names many things, as `/tickets` does. */
export function hasPluralPath(operation: Operation): boolean {
  const { segment, endsInParameter } = namesOf(operation);
  const noun = segment.at(-1) ?? '';
  return !endsInParameter && isPlural(noun) && !SINGLE_THINGS.has(noun);
}

function isNamedAfter(candidate: Candidate, operation: Operation): boolean {
  const { id, segment, endsInParameter } = namesOf(operation);
  const nouns = cachedWords(candidate.path.at(-1) ?? '').filter((word) => word !== 'list');
  const noun = singular(nouns.at(-1) ?? '');
  const words = endsInParameter ? id : [...segment, ...id];
  return words.some((word) => singular(word) === noun);
}

function rank(candidate: Candidate, operation: Operation): number {
  const named = isNamedAfter(candidate, operation);
  const lastWord = namesOf(operation).segment.at(-1);
  const endsThePath = lastWord !== undefined && cachedWords(candidate.path.at(-1) ?? '').at(-1) === lastWord;
  return (
    (named ? 3 : 0) +
    (endsThePath ? 2 : 0) +
    (candidate.generic ? 4 : 0) +
    (candidate.holdsObjects ? 2 : 0) -
    (candidate.side ? 3 : 0) -
    (candidate.keyed ? 1 : 0)
  );
}

/** The array or map that holds an operation's rows, unless the reply is one item that merely has some. */
export function chooseRows(
  envelope: Envelope,
  operation: Operation,
  isPaged: boolean,
): Candidate | undefined {
  const ranked = envelope.candidates
    .map((candidate) => ({ candidate, score: rank(candidate, operation) }))
    .sort((a, b) => b.score - a.score);
  const [best, second] = ranked;
  if (!best) return undefined;
  const { candidate } = best;
  if (candidate.path.length === 0 && !candidate.keyed) return candidate;

  const named = isNamedAfter(candidate, operation);
  const { next, more, total } = envelope.signals;
  const saysList = isNamedAsList(operation);
  const saysMany = saysList || hasPluralPath(operation);
  const pages = isPaged || next !== undefined || more !== undefined;
  const isClear = named || candidate.generic;

  if (candidate.side && !named && (candidate.otherFields > 0 || !(saysMany || pages))) return undefined;
  if (candidate.inItem)
    return isClear && saysMany && (pages || candidate.otherFields <= 2) ? candidate : undefined;
  if (candidate.keyed) return (saysMany || pages) && candidate.otherFields <= 1 ? candidate : undefined;
  // Picking one of several equal arrays would drop the others.
  if (second?.score === best.score && !pages) return undefined;
  if (pages) return isClear || saysMany || candidate.otherFields <= 2 ? candidate : undefined;
  if (candidate.otherFields === 0) {
    const isItem = namesOf(operation).endsInParameter && !isClear && !candidate.holdsObjects;
    return isItem ? undefined : candidate;
  }
  const allowedFields = (saysList ? 2 : 0) + (saysMany ? 2 : 0) + (total && candidate.generic ? 2 : 0);
  return (isClear || saysList) && candidate.otherFields <= allowedFields ? candidate : undefined;
}

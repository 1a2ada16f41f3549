import type { Operation } from '../model/api.ts';
import { pathWords } from '../runtime/plan/paths.ts';
import { wordSet, wordsOf } from '../runtime/words.ts';

const FILLER = wordSet('a an the of for to in on at and with from using controller api');
const VERBS = wordSet(
  'get list create update delete set add remove put post patch search find cancel replace count',
);

/** The words of an operation's name: its operationId's, or else its method's and path's. */
export function nameWords(operation: Operation): string[] {
  const method = wordsOf(operation.method);
  const words = wordsOf(operation.operationId ?? '');
  if (words.length === 0) {
    const subject = pathWords(operation.path);
    return [...method, ...(subject.length > 0 ? subject : ['root'])];
  }
  return /^\d/.test(words[0] ?? '') ? [...method, ...words] : words;
}

/** Joins words into at most `maxLength` characters, giving up first those that say least. */
export function joinWithin(words: string[], maxLength: number): string {
  const fits = (candidate: string[]) => candidate.join('_').length <= maxLength;
  if (fits(words)) return words.join('_');

  const isEdge = (index: number) => index === 0 || index === words.length - 1;
  const kept = words.filter(
    (word, index) => isEdge(index) || (!FILLER.has(word) && words.lastIndexOf(word) === index),
  );
  // The first word gives the area or the action, and the last ones the thing acted on.
  while (!fits(kept) && kept.length > 2) {
    const expendable = kept.findIndex(
      (word, index) => index > 0 && index < kept.length - 1 && !VERBS.has(word),
    );
    kept.splice(Math.max(expendable, 1), 1);
  }
  return kept.join('_').slice(0, maxLength).replace(/_$/, '');
}

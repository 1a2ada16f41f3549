import type { Operation } from '../../model/api.ts';
import { memoize, memoizeText } from '../../runtime/values.ts';
import { singular, wordsOf } from '../../runtime/words.ts';

export const cachedWords = memoizeText(wordsOf);

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

const IRREGULAR_PLURALS = wordSet('people children media criteria history inventory feed');

export function isPlural(word: string | undefined): boolean {
  // With no vowel it is an abbreviation, such as `dns`.
  return (
    word !== undefined && /[aeiouy]/.test(word) && (singular(word) !== word || IRREGULAR_PLURALS.has(word))
  );
}

/** The words by which a spec names an operation. */
export interface OperationNames {
  /** The operationId without its namespace: `users.messages.list` gives `list`. */
  id: string[];
  /** The last segment of the path that is not a parameter. */
  segment: string[];
  /** The path ends in a parameter, as that of one item does. */
  endsInParameter: boolean;
  /** The first words of the summary, or else of the description. */
  summary: string[];
}

const FORMAT_SUFFIX = /\.(json|xml|csv|php|aspx?|do|cgi|\{\w+\})$/i;

export const namesOf = memoize((operation: Operation): OperationNames => {
  const path = operation.path.replace(/[?#].*/, '').replace(FORMAT_SUFFIX, '');
  const segments = path.split(/[/:]/).filter(Boolean);
  const literal = segments.findLast((segment) => !segment.startsWith('{')) ?? '';
  const id = operation.operationId ?? '';
  const prose = (operation.summary || operation.description || '').slice(0, 80);
  return {
    id: wordsOf(id.slice(Math.max(id.lastIndexOf('.'), id.lastIndexOf('/')) + 1)),
    segment: cachedWords(literal.replace(/\(.*|\{.*?\}/g, '')),
    endsInParameter: segments.at(-1)?.startsWith('{') ?? false,
    summary: prose.toLowerCase().match(/[a-z]+/g) ?? [],
  };
});

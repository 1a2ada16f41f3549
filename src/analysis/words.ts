import { memoizeText } from '../runtime/values.ts';
import { plainName, singular, snakeCase, wordSet, wordsOf } from '../runtime/words.ts';

export const cachedWords = memoizeText(wordsOf);

const IRREGULAR_PLURALS = wordSet('people children media criteria history inventory feed');

export function isPlural(word: string | undefined): boolean {
  // With no vowel it is an abbreviation, such as `dns`.
  return (
    word !== undefined && /[aeiouy]/.test(word) && (singular(word) !== word || IRREGULAR_PLURALS.has(word))
  );
}

export const cachedPlainName = memoizeText(plainName);

/** A name in snake case. */
export const keyOf = memoizeText(snakeCase);

import type { Operation } from '../model/api.ts';
import { withoutQuery } from '../runtime/plan/paths.ts';
import { memoize, memoizeText } from '../runtime/values.ts';
import { singular, wordSet, wordsOf } from '../runtime/words.ts';

const PARAMETER = '{}';
const LISTING_WORDS = wordSet('list all get show read fetch search query find by id');

const segmentWords = memoizeText((segment) =>
  segment.startsWith('{') ? [PARAMETER] : wordsOf(segment).map(singular),
);

/** A path in singular words, so that `/order`, `/orders` and `/Orders.json` are one resource. */
export const pathWords = memoize(({ path }: Operation): string[] => {
  const bare = withoutQuery(path).replace(/\.(json|xml|\{\w+\})$/, '');
  const words: string[] = [];
  for (const segment of bare.split('/')) words.push(...segmentWords(segment));
  return words;
});

/** The things that a path is about: its words without `except`, those of listing, or a last parameter. */
export function resourceOf(operation: Operation, except?: ReadonlySet<string>): string {
  const words = pathWords(operation).filter((word) => !LISTING_WORDS.has(word));
  if (words.at(-1) === PARAMETER) words.pop();
  return words.filter((word) => !except?.has(word)).join(' ');
}

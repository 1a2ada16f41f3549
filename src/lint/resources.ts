import { singular, wordsOf } from '../runtime/words.ts';

/** A path's segments without any query, fragment or format suffix, and with parameters unnamed. */
export function segmentsOf(path: string): string[] {
  const bare = path.replace(/[?#].*/s, '').replace(/\.(json|xml|\{\w+\})$/, '');
  return bare
    .replace(/\{[^{}]*\}/g, '{}')
    .split('/')
    .filter(Boolean);
}

/** A path in singular words, so that `/order`, `/orders` and `/Orders.json` are one resource. */
export function pathWords(path: string): string[] {
  return segmentsOf(path).flatMap((segment) =>
    segment === '{}' ? [segment] : wordsOf(segment).map(singular),
  );
}

const LISTING_WORDS = new Set(['list', 'all', 'get', 'search', 'query', 'find']);

/** The things that a path is about: its words without `except`, those of listing, or a last parameter. */
export function resourceOf(path: string, except?: ReadonlySet<string>): string {
  const words = pathWords(path).filter((word) => !LISTING_WORDS.has(word) && !except?.has(word));
  return (words.at(-1) === '{}' ? words.slice(0, -1) : words).join(' ');
}

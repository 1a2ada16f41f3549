import { wordsOf } from '../words.ts';

const PATH_BOILERPLATE = /^(api|rest|v?\d+(\.\d+)*)$/i;

/** A path's segments without those, such as `api` and `v1`, that every path has. */
export function tellingSegments(path: string): string[] {
  return path.split('/').filter((segment) => segment !== '' && !PATH_BOILERPLATE.test(segment));
}

/** The words of a path that say what it is about: `/api/v1/tickets/{id}` gives tickets, by, id. */
export function pathWords(path: string): string[] {
  const segments = tellingSegments(path);
  return segments.flatMap((segment, index) => {
    if (!/^\{[^}]*\}$/.test(segment)) return wordsOf(segment.replace(/\{[^}]*\}/g, ' '));
    return index === segments.length - 1 ? ['by', ...wordsOf(segment)] : [];
  });
}

/** A path or URL up to its query or fragment. */
export function withoutQuery(path: string): string {
  return path.replace(/[?#].*/s, '');
}

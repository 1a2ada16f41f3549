import { hash } from 'node:crypto';
import { memoize } from '../runtime/values.ts';

/** Short enough to read in a diff. It tells versions apart, and guards against nobody. */
export function shortHash(text: string, length = 16): string {
  return hash('sha256', text).slice(0, length);
}

/** Operations share their parameters and replies, so each of those is serialised once. */
export const contentOf = memoize((value: object) => {
  const json = JSON.stringify(value);
  return { hash: shortHash(json), length: json.length };
});

/** Git may change a file's line endings, which is no edit. */
export function withUnixLineEndings(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

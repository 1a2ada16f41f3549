import { hash } from 'node:crypto';

/** Short enough to read in a diff. It tells versions apart, and guards against nobody. */
export function shortHash(text: string, length = 16): string {
  return hash('sha256', text).slice(0, length);
}

/** Git may change a file's line endings, which is no edit. */
export function withUnixLineEndings(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

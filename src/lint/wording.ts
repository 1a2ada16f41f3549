import { clip } from '../runtime/text.ts';

/** A name from the spec, short enough for a one-line message. */
export function quoted(name: string): string {
  return `"${clip(name, 60)}"`;
}

/** The first few of some names, as in `"a", "b", "c" and 2 more`. */
export function quotedList(names: string[]): string {
  const shown = names.slice(0, 3).map(quoted);
  const last = names.length > shown.length ? `${names.length - shown.length} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : (last ?? '');
}

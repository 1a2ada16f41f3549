// Text from a spec reaches a generated file only through one of these.
import { clip, unicodeEscape } from '../runtime/text.ts';

// Controls, line separators, lone surrogates, and the marks that reorder text on a reviewer's screen.
const UNSAFE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;
const PLAIN_STRING = /^[ -&(-[\]-~]*$/;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

const COMMENT_WIDTH = 100;
const MAX_COMMENT_LENGTH = 600;

function escapeUnsafe(text: string): string {
  return text.replace(UNSAFE, unicodeEscape);
}

export function stringLiteral(text: string): string {
  if (PLAIN_STRING.test(text)) return `'${text}'`;
  const doubleQuoted = escapeUnsafe(JSON.stringify(text));
  if (text.includes("'")) return doubleQuoted;
  return `'${doubleQuoted.slice(1, -1).replaceAll('\\"', '"')}'`;
}

/** A string, number, boolean or null, as it would be after a trip through JSON. */
export function scalarLiteral(value: unknown): string {
  return typeof value === 'string' ? stringLiteral(value) : (JSON.stringify(value) ?? 'null');
}

/** A property's name in a type. */
export function memberName(name: string): string {
  return IDENTIFIER.test(name) ? name : stringLiteral(name);
}

/** A property's name in an object literal, where `__proto__` would set the prototype unless it is computed. */
export function propertyKey(name: string): string {
  return name === '__proto__' ? "['__proto__']" : memberName(name);
}

/** Text that can't start a new line: safe after `#`, and in a terminal. */
export function singleLine(text: string): string {
  return text.replace(UNSAFE, ' ').replace(/\s\s+/g, ' ').trim();
}

/** The wrapped lines of one paragraph of a doc comment. It can't end the comment or pass for a directive. */
export function commentLines(text: string): string[] {
  let rest = clip(singleLine(text), MAX_COMMENT_LENGTH)
    .replace(/(?<=\*)\//g, '\\/')
    .replace(/(?<![\w`])@/g, '\\@');
  const lines: string[] = [];
  while (rest.length > COMMENT_WIDTH) {
    const before = rest.lastIndexOf(' ', COMMENT_WIDTH);
    const cut = before > 0 ? before : rest.indexOf(' ');
    if (cut < 0) break;
    lines.push(rest.slice(0, cut));
    rest = rest.slice(cut + 1);
  }
  return rest === '' ? lines : [...lines, rest];
}

/** One line of Markdown that shows as the text itself, in a heading, a sentence or a table. */
export function markdownText(text: string): string {
  return singleLine(text).replace(/[\\`*_[\]<>|#~&$]/g, '\\$&');
}

/** A Markdown code span that is safe in a table. */
export function markdownCode(text: string): string {
  const content = singleLine(text).replaceAll('|', '\\|');
  // No fence holds a backslash before a pipe in every renderer, so odd text is shown as text.
  return /[`\\]/.test(text) || content === '' ? markdownText(text) : `\`${content}\``;
}

/** One argument for a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

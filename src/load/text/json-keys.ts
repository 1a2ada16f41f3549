import type { KeyVisitor } from './keys.ts';

const SEPARATORS = /[\s,:]*/y;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//y;
const WORD = /[^\s,\]}/]*/y;
const PLAIN = String.raw`[^"/{}[\]]`;
const PLAIN_STRING = String.raw`"[^"\\]*"`;
/** Most objects and arrays hold no other, and can be passed in one step. */
const LEAF = String.raw`[{[]${PLAIN}*(?:${PLAIN_STRING}${PLAIN}*){0,100}[}\]]`;
/** Up to any other bracket, a comment or a string with escapes, a bounded stretch at a time to spare the engine's stack. */
const PLAIN_STRETCH = new RegExp(`(?:${PLAIN}+|${PLAIN_STRING}|${LEAF}){0,1000}`, 'y');

/**
 * Walks the keys of JSON that is known to parse. What the visitor passes over is skipped, where jsonc-parser
 * would read every token and take about three times as long.
 */
export function walkJsonKeys(text: string, root: KeyVisitor): void {
  let offset = 0;

  function skip(pattern: RegExp): void {
    pattern.lastIndex = offset;
    offset = pattern.test(text) ? pattern.lastIndex : text.length;
  }

  /** Moves to the next key, value or closing bracket, and gives its first character. */
  function peek(): string | undefined {
    for (skip(SEPARATORS); text[offset] === '/'; skip(SEPARATORS)) skip(COMMENT);
    return text[offset];
  }

  function skipString(): void {
    do offset = text.indexOf('"', offset + 1);
    while (isEscaped(text, offset));
    offset += 1;
  }

  function skipContainer(): void {
    for (let depth = 1; depth > 0 && offset < text.length;) {
      skip(PLAIN_STRETCH);
      const character = text[offset] ?? '';
      if (character === '"') skipString();
      else if (character === '/') skip(COMMENT);
      else if ('{[]}'.includes(character)) {
        depth += '{['.includes(character) ? 1 : -1;
        offset += 1;
      }
    }
  }

  function readKey(): string {
    const start = offset;
    skipString();
    return JSON.parse(text.slice(start, offset));
  }

  function visitValue(visitor: KeyVisitor | undefined): void {
    const first = peek();
    if (first === '"') skipString();
    else if (first !== '{' && first !== '[') skip(WORD);
    else {
      offset += 1;
      if (visitor) visitEntries(first === '[', visitor);
      else skipContainer();
    }
  }

  function visitEntries(isArray: boolean, visitor: KeyVisitor): void {
    for (let index = 0; !'}]'.includes(peek() ?? '}'); index++) {
      const start = offset;
      visitValue(visitor(isArray ? String(index) : readKey(), start));
    }
    offset += 1;
  }

  visitValue(root);
}

function isEscaped(text: string, offset: number): boolean {
  let backslashes = 0;
  while (text[offset - backslashes - 1] === '\\') backslashes += 1;
  return backslashes % 2 === 1;
}

import type { KeyVisitor } from './keys.ts';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const COMMENT = String.raw`//.*|/\*[^]*?\*/`;
/** A string, a bracket, or a number or word, after whatever separates it from the last. */
const TOKEN = new RegExp(String.raw`(?:[\s,:]+|${COMMENT})*(${STRING}|[{}[\]]|[^\s,:{}[\]/]+)`, 'y');
/** Everything up to the next bracket, a bounded stretch at a time so that the engine's stack stays small. */
const UP_TO_BRACKET = new RegExp(String.raw`(?:[^"/{}[\]]+|${STRING}|${COMMENT}){0,1000}`, 'y');

/** Walks the keys of JSON that is known to parse. What the visitor passes over is skipped, not parsed. */
export function walkJsonKeys(text: string, root: KeyVisitor): void {
  let offset = 0;

  function nextToken(): string {
    TOKEN.lastIndex = offset;
    const token = TOKEN.exec(text)?.[1] ?? '';
    offset = token ? TOKEN.lastIndex : text.length;
    return token;
  }

  function skipContainer(): void {
    for (let depth = 1; depth > 0 && offset < text.length; ) {
      UP_TO_BRACKET.lastIndex = offset;
      UP_TO_BRACKET.test(text);
      offset = UP_TO_BRACKET.lastIndex;
      const character = text[offset];
      if (character === '{' || character === '[') depth += 1;
      else if (character === '}' || character === ']') depth -= 1;
      else continue;
      offset += 1;
    }
  }

  function visit(opening: string, visitor: KeyVisitor | undefined): void {
    if (opening !== '{' && opening !== '[') return;
    if (!visitor) {
      skipContainer();
      return;
    }
    const isArray = opening === '[';
    for (let index = 0, token = nextToken(); token && token !== '}' && token !== ']'; token = nextToken()) {
      const inner = visitor(isArray ? String(index++) : JSON.parse(token), offset - token.length);
      visit(isArray ? token : nextToken(), inner);
    }
  }

  visit(nextToken(), root);
}

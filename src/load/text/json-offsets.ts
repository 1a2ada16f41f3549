import type { Wanted } from './position.ts';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const COMMENT = String.raw`//.*|/\*[^]*?\*/`;
/** A string, a bracket, or a number or word, after whatever separates it from the last. */
const TOKEN = new RegExp(String.raw`(?:[\s,:]+|${COMMENT})*(${STRING}|[{}[\]]|[^\s,:{}[\]/]+)`, 'y');
/** Everything up to the next bracket, a bounded stretch at a time so that the engine's stack stays small. */
const UP_TO_BRACKET = new RegExp(String.raw`(?:[^"/{}[\]]+|${STRING}|${COMMENT}){0,1000}`, 'y');

/** Finds keys in JSON that is known to parse. What holds nothing wanted is passed over, not parsed. */
export function findJsonOffsets(text: string, root: Wanted): void {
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

  function visit(opening: string, wanted: Wanted | undefined): void {
    if (opening !== '{' && opening !== '[') return;
    if (!wanted?.children.size) {
      skipContainer();
      return;
    }
    const isArray = opening === '[';
    for (let index = 0, token = nextToken(); token && token !== '}' && token !== ']'; token = nextToken()) {
      const child = wanted.children.get(isArray ? String(index++) : JSON.parse(token));
      if (child) child.offset = offset - token.length;
      visit(isArray ? token : nextToken(), child);
    }
  }

  visit(nextToken(), root);
}

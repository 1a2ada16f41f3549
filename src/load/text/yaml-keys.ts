import type { LoadOptions } from 'js-yaml';
import type { KeyVisitor } from './keys.ts';

/** A scalar or collection, and where the parser read it. A mapping's children are its keys and values in turn. */
export interface YamlNode {
  start: number;
  end: number;
  value: unknown;
  children: YamlNode[];
}

/** What follows a key. After one that starts with `?`, it is on the next line. */
const COLON = /[ \t]*:|\s*:\s/y;

/** A listener for the parser that adds each document's node to `documents`. */
export function recordNodes(documents: YamlNode[]): LoadOptions['listener'] {
  const open: YamlNode[] = [];
  return (event, { position, result }) => {
    if (event === 'open') {
      open.push({ start: position, end: position, value: undefined, children: [] });
      return;
    }
    const node = open.pop();
    if (!node) return;
    node.end = position;
    node.value = result;
    // The parser first tries a node as a mapping's key, which leaves it inside a copy of itself.
    const [first] = node.children;
    const isCopy = first !== undefined && first.value === result;
    (open.at(-1)?.children ?? documents).push(isCopy ? first : node);
  };
}

/** Walks the keys under a node. It does not follow aliases or merges. */
export function walkYamlKeys(text: string, { value, children }: YamlNode, visitor: KeyVisitor): void {
  const enter = (key: unknown, offset: number, node: YamlNode | undefined) => {
    const inner = visitor(String(key), offset);
    if (inner && node) walkYamlKeys(text, node, inner);
  };
  if (Array.isArray(value)) {
    let index = 0;
    for (const item of children) {
      // A dash with nothing after it has no node.
      while (value[index] === null && item.value !== null) index++;
      enter(index++, item.start, item);
    }
    return;
  }
  for (const [index, child] of children.entries()) {
    COLON.lastIndex = child.end;
    const isKey = COLON.test(text) && child.children.length === 0;
    if (isKey) enter(child.value, child.start, children[index + 1]);
  }
}

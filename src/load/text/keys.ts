import { pointerKeys, pointerOf } from '../../model/location.ts';

/**
 * Is told of each key of an object or index of an array, and where that starts in the text. It returns the
 * visitor for what is inside, or nothing to pass over it.
 */
export type KeyVisitor = (key: string, offset: number) => KeyVisitor | undefined;

/** One pass over a file's text. */
export type KeyWalk = (visitor: KeyVisitor) => void;

/** Pointers gathered into a tree, so that one pass can find them all. */
interface Wanted {
  children: Map<string, Wanted>;
  offset?: number;
}

/** Where each pointer's key starts, or its nearest ancestor's. */
export function findOffsets(pointers: string[], walk: KeyWalk): number[] {
  const root: Wanted = { children: new Map() };
  const trails = pointers.map((pointer) => addTrail(root, pointer));
  walk(visitorFor(root));
  return trails.map((trail) => trail.findLast((step) => step.offset !== undefined)?.offset ?? 0);
}

function addTrail(root: Wanted, pointer: string): Wanted[] {
  let parent = root;
  return pointerKeys(pointer).map((key) => {
    parent = parent.children.getOrInsertComputed(key, () => ({ children: new Map() }));
    return parent;
  });
}

function visitorFor(wanted: Wanted): KeyVisitor {
  return (key, offset) => {
    const child = wanted.children.get(key);
    if (!child) return undefined;
    child.offset = offset;
    return child.children.size > 0 ? visitorFor(child) : undefined;
  };
}

/** Pointers to the keys that an object has twice, down to `maxDepth` levels. Parsing keeps only the last. */
export function findRepeatedKeys(walk: KeyWalk, maxDepth: number): string[] {
  const repeated: string[] = [];
  function visitorAt(trail: string[]): KeyVisitor {
    const seen = new Set<string>();
    return (key) => {
      if (seen.has(key) && key !== '<<') repeated.push(pointerOf([...trail, key]));
      seen.add(key);
      return trail.length + 1 < maxDepth ? visitorAt([...trail, key]) : undefined;
    };
  }
  walk(visitorAt([]));
  return repeated;
}

import { displayPath, InputError, type Position, pointerKeys } from '../../model/diagnostic.ts';

/** Pointers gathered into a tree, so that one pass over a text can find them all. */
export interface Wanted {
  children: Map<string, Wanted>;
  /** Where its key, or the item itself, starts. */
  offset?: number;
}

/** Fills in the offset of everything wanted that a text holds. */
export type OffsetFinder = (root: Wanted) => void;

/** Each pointer's position, or its nearest ancestor's. */
export function findPositions(text: string, pointers: string[], findOffsets: OffsetFinder): Position[] {
  const root: Wanted = { children: new Map() };
  const trails = pointers.map((pointer) => addTrail(root, pointer));
  findOffsets(root);
  const offsets = trails.map((trail) => trail.findLast((step) => step.offset !== undefined)?.offset ?? 0);
  return positionsAt(text, offsets);
}

function addTrail(root: Wanted, pointer: string): Wanted[] {
  let parent = root;
  return pointerKeys(pointer).map((key) => {
    const child = parent.children.get(key) ?? { children: new Map() };
    parent.children.set(key, child);
    parent = child;
    return child;
  });
}

function positionsAt(text: string, offsets: number[]): Position[] {
  const lineEnds = /\r\n?|\n/g;
  const found = new Map<number, Position>();
  let line = 1;
  let lineStart = 0;
  let hasNextLine = lineEnds.test(text);
  for (const offset of offsets.toSorted((a, b) => a - b)) {
    while (hasNextLine && lineEnds.lastIndex <= offset) {
      line += 1;
      lineStart = lineEnds.lastIndex;
      hasNextLine = lineEnds.test(text);
    }
    found.set(offset, { line, column: offset - lineStart + 1 });
  }
  return offsets.map((offset) => found.get(offset) ?? { line: 1, column: 1 });
}

export function positionAt(text: string, offset: number): Position | undefined {
  return positionsAt(text, [offset])[0];
}

/** An error in the `file:line:column: cause` form that editors and terminals link. */
export function fileError(file: string, cause: string, position?: Position): InputError {
  const place = position ? `:${position.line}:${position.column}` : '';
  return new InputError(`${displayPath(file)}${place}: ${cause}`);
}

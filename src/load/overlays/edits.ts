import { pointerKeys, pointerOf } from '../../model/location.ts';
import { isContainer, isObject, type JsonObject, valueAt } from '../../runtime/values.ts';
import { setSpelled, textAt } from '../text/spelling.ts';

/** A place that holds a value: an object and its key, or an array and its index. */
export interface Slot {
  holder: object;
  key: string;
}

/** An update that can't be merged into what it is aimed at. */
export class Mismatch extends Error {}

export function valueIn({ holder, key }: Slot): unknown {
  return valueAt(holder, [key]);
}

/** Puts a deep copy of what is in one slot into another. */
export function copyInto(target: Slot, source: Slot): void {
  const value = valueIn(source);
  if (!isContainer(value)) {
    setSpelled(target.holder, target.key, value, textAt(source.holder as JsonObject, source.key));
    return;
  }
  const copy = Array.isArray(value) ? [] : {};
  for (const key of Object.keys(value)) copyInto({ holder: copy, key }, { holder: value, key });
  setSpelled(target.holder, target.key, copy, undefined);
}

/** Gives each YAML alias its own copy, so that an update to one place changes no other. */
export function separateAliases(holder: object, seen = new Set<object>()): void {
  for (const [key, value] of Object.entries(holder)) {
    if (!isContainer(value)) continue;
    if (seen.has(value)) copyInto({ holder, key }, { holder, key });
    else separateAliases(value, seen.add(value));
  }
}

/** Overlay 1.1, Action Object: objects merge, arrays grow, and a single value is replaced. */
export function update(target: Slot, source: Slot): void {
  const current = valueIn(target);
  const value = valueIn(source);
  if (Array.isArray(current) && !Array.isArray(value)) {
    copyInto({ holder: current, key: String(current.length) }, source);
  } else {
    merge(target, source);
  }
}

function merge(target: Slot, source: Slot): void {
  const current = valueIn(target);
  const value = valueIn(source);
  if (Array.isArray(current) && Array.isArray(value)) {
    for (const key of Object.keys(value))
      copyInto({ holder: current, key: String(current.length) }, { holder: value, key });
  } else if (isObject(current) && isObject(value)) {
    for (const key of Object.keys(value)) merge({ holder: current, key }, { holder: value, key });
  } else if (current === undefined || current === null || (!isContainer(current) && !isContainer(value))) {
    copyInto(target, source);
  } else if (value !== null) {
    throw new Mismatch(
      `"${target.key}" is ${kindOf(current)} in the spec and ${kindOf(value)} here. Remove it first`,
    );
  }
}

function kindOf(value: unknown): string {
  if (!isContainer(value)) return 'a single value';
  return Array.isArray(value) ? 'an array' : 'an object';
}

/** Removes values, and remembers where the array items that moved up were written. */
export class Removals {
  readonly #writtenIndexes = new WeakMap<unknown[], number[]>();

  remove(slots: Slot[]): void {
    const arrays = new Set<unknown[]>();
    for (const { holder, key } of slots) {
      Reflect.deleteProperty(holder, key);
      if (Array.isArray(holder)) arrays.add(holder);
    }
    for (const array of arrays) this.#closeGaps(array);
  }

  /** A pointer into the changed `root`, as one into the text that it was read from. */
  pointerAsWritten(root: unknown, pointer: string): string {
    let value = root;
    const keys = pointerKeys(pointer).map((key) => {
      const indexes = Array.isArray(value) ? this.#writtenIndexes.get(value) : undefined;
      value = valueAt(value, [key]);
      return indexes ? (indexes[Number(key)] ?? -1) : key;
    });
    return pointerOf(keys);
  }

  #closeGaps(array: unknown[]): void {
    const kept = Object.keys(array).map(Number);
    const earlier = this.#writtenIndexes.get(array);
    this.#writtenIndexes.set(array, earlier ? kept.map((index) => earlier[index] ?? -1) : kept);
    for (const [to, from] of kept.entries()) setSpelled(array, to, array[from], textAt(array, from));
    array.length = kept.length;
  }
}

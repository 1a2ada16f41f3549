import type { Group } from '../shims/types.ts';
import type { Dimension, Metric } from './grouping.ts';
import { identityOf, TALLIES, type Tally } from './metrics.ts';
import { Leaders, rankOf, type SortKey } from './order.ts';
import { forEachValue } from './path.ts';

/** A node of a tree with one level for each dimension. Its leaves are the groups. */
interface Cell {
  key: unknown;
  parent?: Cell;
  children?: Map<unknown, Cell>;
  count: number;
  tallies: Tally[];
}

/** Counts and metrics for each group of the rows that it is given. It keeps no row. */
export class Groups {
  readonly #dimensions: Dimension[];
  readonly #metrics: Metric[];
  readonly #leaves: Cell[] = [];
  readonly #root: Cell;
  /** The current row's value for each dimension. */
  readonly #keys: unknown[] = [];

  constructor(dimensions: Dimension[], metrics: Metric[]) {
    this.#dimensions = dimensions;
    this.#metrics = metrics;
    this.#root = this.#newCell(undefined, undefined, 0);
  }

  get size(): number {
    return this.#leaves.length;
  }

  add(row: unknown): void {
    let depth = 0;
    for (const dimension of this.#dimensions) this.#keys[depth++] = dimension.read(row);
    this.#descend(this.#root, 0, row);
  }

  /** The first `limit` groups by `order`, with ties in the order of their keys. */
  top(order: SortKey[], limit: number): Group[] {
    const keys = [...order, ...this.#dimensions.map(({ name }) => ({ name, descending: false }))];
    const leaders = new Leaders<Group>(keys, limit);
    for (const leaf of this.#leaves) {
      const group = this.#groupAt(leaf);
      leaders.offer(
        keys.map(({ name }) => rankOf(group[name])),
        group,
      );
    }
    return leaders.sorted().map(({ value }) => value);
  }

  #descend(cell: Cell, depth: number, row: unknown): void {
    if (depth === this.#dimensions.length) {
      this.#tally(cell, row);
      return;
    }
    const key = this.#keys[depth] ?? null;
    if (!Array.isArray(key)) {
      this.#descend(this.#childOf(cell, key, depth), depth + 1, row);
      return;
    }
    const children = new Set<Cell>();
    forEachValue(key, (element) => children.add(this.#childOf(cell, element, depth)));
    if (children.size === 0) children.add(this.#childOf(cell, null, depth));
    for (const child of children) this.#descend(child, depth + 1, row);
  }

  #tally(leaf: Cell, row: unknown): void {
    leaf.count++;
    let index = 0;
    for (const tally of leaf.tallies) {
      const value = this.#metrics[index++]?.field.read(row);
      if (Array.isArray(value)) forEachValue(value, (element) => tally.add(element));
      else if (value !== undefined && value !== null) tally.add(value);
    }
  }

  #childOf(parent: Cell, key: unknown, depth: number): Cell {
    parent.children ??= new Map();
    let child = parent.children.get(key);
    if (child) return child;
    const identity = identityOf(key);
    child = parent.children.get(identity) ?? this.#newCell(key, parent, depth + 1);
    parent.children.set(identity, child);
    return child;
  }

  #newCell(key: unknown, parent: Cell | undefined, depth: number): Cell {
    const isLeaf = depth === this.#dimensions.length;
    const tallies = isLeaf ? this.#metrics.map(({ kind, unusable }) => TALLIES[kind](unusable)) : [];
    const cell: Cell = { key, parent, children: undefined, count: 0, tallies };
    if (isLeaf) this.#leaves.push(cell);
    return cell;
  }

  #groupAt(leaf: Cell): Group {
    const keys: unknown[] = [];
    for (let cell = leaf; cell.parent; cell = cell.parent) keys.unshift(cell.key);
    return Object.fromEntries([
      ...this.#dimensions.map(({ name }, index) => [name, keys[index]]),
      ['count', leaf.count],
      ...this.#metrics.map(({ name }, index) => [name, leaf.tallies[index]?.result()]),
    ]);
  }
}

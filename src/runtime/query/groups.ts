import { ToolError } from '../errors.ts';
import type { Group } from '../shims/types.ts';
import { counted } from '../text.ts';
import type { Dimension, Metric } from './grouping.ts';
import { identityOf, TALLIES, type Tally } from './metrics.ts';
import { Leaders, rankOf, type SortKey } from './order.ts';
import { forEachValue } from './path.ts';

/** Grouping by several arrays multiplies them, so a few rows could fill the memory. */
const MAX_GROUPS = 1_000_000;

/** A node of a tree with one level for each dimension. Its leaves are the groups. */
interface Cell {
  /** Its value for each dimension down to its level. */
  keys: unknown[];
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
    this.#root = this.#newCell([]);
  }

  get size(): number {
    return this.#leaves.length;
  }

  add(row: unknown): void {
    let depth = 0;
    for (const dimension of this.#dimensions) this.#keys[depth++] = dimension.read(row) ?? null;
    this.#descend(this.#root, 0, row);
  }

  /** The first `limit` groups by `order`, with ties in the order of their keys. */
  top(order: SortKey[], limit: number): Group[] {
    const keys = [...order, ...this.#dimensions.map(({ name }) => ({ name, descending: false }))];
    const columns = this.#columns();
    const sortColumns = keys.map(({ name }) => columns.get(name));
    const leaders = new Leaders<Cell>(keys, limit);
    for (const leaf of this.#leaves)
      leaders.offer(
        sortColumns.map((column) => rankOf(column?.(leaf))),
        leaf,
      );
    return leaders.sorted().map(({ value: leaf }) => {
      const entries = [...columns].map(([name, column]) => [name, column(leaf)]);
      return Object.fromEntries(entries);
    });
  }

  /** How to get each of a group's values, so that only the groups shown pay for all of theirs. */
  #columns(): Map<string, (leaf: Cell) => unknown> {
    const columns = new Map<string, (leaf: Cell) => unknown>();
    for (const [index, { name }] of this.#dimensions.entries()) columns.set(name, (leaf) => leaf.keys[index]);
    columns.set('count', (leaf) => leaf.count);
    for (const [index, { name }] of this.#metrics.entries())
      columns.set(name, (leaf) => leaf.tallies[index]?.result());
    return columns;
  }

  #descend(from: Cell, start: number, row: unknown): void {
    let cell = from;
    for (let depth = start; depth < this.#keys.length; depth++) {
      const key = this.#keys[depth];
      if (Array.isArray(key)) {
        for (const child of this.#childrenOf(cell, key)) this.#descend(child, depth + 1, row);
        return;
      }
      cell = this.#childOf(cell, key);
    }
    this.#tally(cell, row);
  }

  /** A row counts once under each distinct value of an array, and under null when it has none. */
  #childrenOf(cell: Cell, key: unknown[]): Set<Cell> {
    const children = new Set<Cell>();
    forEachValue(key, (element) => children.add(this.#childOf(cell, element)));
    if (children.size === 0) children.add(this.#childOf(cell, null));
    return children;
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

  #childOf(parent: Cell, key: unknown): Cell {
    parent.children ??= new Map();
    let child = parent.children.get(key);
    if (child) return child;
    const identity = identityOf(key);
    child = parent.children.get(identity) ?? this.#newCell([...parent.keys, key]);
    parent.children.set(identity, child);
    return child;
  }

  #newCell(keys: unknown[]): Cell {
    const isLeaf = keys.length === this.#dimensions.length;
    const tallies = isLeaf ? this.#metrics.map(({ kind, unusable }) => TALLIES[kind](unusable)) : [];
    const cell: Cell = { keys, children: undefined, count: 0, tallies };
    if (isLeaf && this.#leaves.push(cell) > MAX_GROUPS) {
      throw new ToolError(
        `group_by makes more than ${counted(MAX_GROUPS, 'group')}. Group by less, or narrow where.`,
      );
    }
    return cell;
  }
}

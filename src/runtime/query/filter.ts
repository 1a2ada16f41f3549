import type { GivenCondition } from '../shims/arguments.ts';
import { Oddities } from './oddities.ts';
import { compileTest, type Test } from './operators.ts';
import { type FieldReader, forEachValue } from './path.ts';

const HINT_CHARS = 150;

interface CompiledCondition {
  given: GivenCondition;
  field: FieldReader;
  test: Test;
  incomparable: Oddities;
}

export interface GivenFilter {
  where?: GivenCondition[];
  where_any?: GivenCondition[];
}

/** `where` and `where_any`, compiled once. */
export class Filter {
  /** A row was left out over a value such as "$12", "3/15/26" or an object, which may well have been a match. */
  isInDoubt = false;
  readonly #all: CompiledCondition[];
  readonly #any: CompiledCondition[];

  constructor({ where = [], where_any = [] }: GivenFilter, fieldAt: (path: string) => FieldReader) {
    const compile = (name: string) => {
      return ({ field, op, value }: GivenCondition, index: number): CompiledCondition => ({
        given: { field, op, value },
        field: fieldAt(field),
        test: compileTest(op, value, `${name}[${index}]`),
        incomparable: new Oddities(`${field} ${op}`, 'could not be compared and did not match'),
      });
    };
    this.#all = where.map(compile('where'));
    this.#any = where_any.map(compile('where_any'));
  }

  get oddities(): Oddities[] {
    return [...this.#all, ...this.#any].map(({ incomparable }) => incomparable);
  }

  matches(row: unknown): boolean {
    if (this.#all.length === 0 && this.#any.length === 0) return true;
    const verdict = this.verdict(row);
    if (verdict === undefined) this.#recordIncomparable(row);
    return verdict === true;
  }

  /** Undefined when the answer hangs on a value that can't be compared, or on one of the `unread` fields. */
  verdict(row: unknown, unread?: FieldReader[]): boolean | undefined {
    let all: boolean | undefined = true;
    for (const { field, test } of this.#all) {
      const holds = unread?.includes(field) ? undefined : test(field.read(row));
      if (holds === false) return false;
      if (holds === undefined) all = undefined;
    }
    let any: boolean | undefined = this.#any.length === 0;
    for (const { field, test } of this.#any) {
      const holds = unread?.includes(field) ? undefined : test(field.read(row));
      if (holds) return all;
      if (holds === undefined) any = undefined;
    }
    return any && all;
  }

  /** For a query that matched nothing: the few values that a field does have, when it was asked for another. */
  hints(samples: unknown[]): string[] {
    return [...this.#all, ...this.#any].flatMap(({ given, field, test }) => {
      const values = samples.map((row) => field.read(row));
      if ((given.op !== 'eq' && given.op !== 'in') || values.some((value) => test(value) !== false))
        return [];
      const seen = new Set<unknown>();
      forEachValue(values, (value) => seen.add(value));
      const listed = JSON.stringify([...seen]);
      return seen.size > 0 && listed.length <= HINT_CHARS
        ? [`The first rows have ${given.field} ${listed}.`]
        : [];
    });
  }

  #recordIncomparable(row: unknown): void {
    for (const { field, test, incomparable } of [...this.#all, ...this.#any]) {
      const value = field.read(row);
      if (test(value) !== undefined) continue;
      incomparable.add(value);
      this.isInDoubt ||= /[\d{]/.test(JSON.stringify(value));
    }
  }
}

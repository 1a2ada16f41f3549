import { type FieldReader, hasValue, type Path } from '../../query/path.ts';
import { isObject, type JsonObject } from '../../values.ts';

/** How many items are fetched to see whether they have a field that the spec doesn't promise of them alone. */
const SAMPLE_SIZE = 24;
const HOLLOW_SHARE = 0.4;

/** A row that is only a string or number. Paths reach it as `value`, and by the name of the item's id. */
export class BareValue {
  readonly value: unknown;

  constructor(value: unknown, idField: string | undefined) {
    this.value = value;
    if (idField !== undefined) Object.defineProperty(this, idField, { value, enumerable: true });
  }
}

/** A list's row together with its item. They stay apart, because one key may mean two things in them. */
export class Joined {
  readonly stub: unknown;
  readonly item: JsonObject;

  constructor(stub: unknown, item: JsonObject) {
    this.stub = stub;
    this.item = item;
  }
}

/** What the spec says of a field. `inItem` is undefined when it doesn't describe the item. */
export interface Declared {
  inRows: boolean;
  inItem: boolean | undefined;
}

const GAPS = ['empty', 'absent'] as const;

/** A field that a query names, and what has been learned of whether rows or only items have it. */
export class Field implements FieldReader {
  readonly path: Path;
  readonly declared: Declared;
  /** Some row or item had its key. */
  isSeen = false;
  /** Some row or item had its key, or a null or empty array on the way to it. */
  isAnswered = false;
  /** Some row had a value for it, so a row that lacks it is taken at its word. */
  isListed = false;
  readonly #tried = { empty: 0, absent: 0 };
  readonly #filled = { empty: false, absent: false };
  readonly #passedOver = { empty: false, absent: false };

  constructor(path: Path, declared: Declared) {
    this.path = path;
    this.declared = declared;
  }

  get isKnown(): boolean {
    return this.isSeen || this.declared.inRows || this.declared.inItem === true;
  }

  /** Items turned out to have it after some had been judged not worth fetching. */
  get wasMisjudged(): boolean {
    return GAPS.some((gap) => this.#passedOver[gap] && this.#filled[gap]);
  }

  read(row: unknown): unknown {
    if (!(row instanceof Joined)) return this.path.read(row);
    const listed = this.path.read(row.stub);
    return hasValue(listed) ? listed : (this.path.read(row.item) ?? listed);
  }

  noteRows(rows: unknown[]): void {
    if (this.isListed) return;
    this.isListed = rows.some((row) => this.path.presence(row) === 'value');
    this.isSeen ||= this.isListed || this.path.isIn(rows);
    this.isAnswered ||= this.isSeen || rows.some((row) => this.path.presence(row) === 'empty');
  }

  noteItem({ stub, item }: Joined): void {
    this.isSeen ||= this.path.isIn(item);
    this.isAnswered ||= this.path.presence(item) !== 'absent';
    const gap = this.path.presence(stub);
    if (gap === 'value') return;
    this.#tried[gap]++;
    this.#filled[gap] ||= !this.isListed && this.path.presence(item) === 'value';
  }

  /** Whether only the item can tell this row's value. `itemsHoldMore` is what the items so far suggest. */
  needsItem(row: unknown, itemsHoldMore: boolean): boolean {
    const { inRows, inItem } = this.declared;
    const gap = this.path.presence(row);
    if (gap === 'value' || (inRows && inItem === false)) return false;
    if (this.#filled[gap] || (gap === 'absent' && inItem && !inRows)) return true;
    if (this.isListed || (gap === 'empty' && inRows && !isHollow(row))) return false;
    // Specs claim fields that stubs lack, and some stubs hold null where the item has a value.
    if (this.#tried[gap] < SAMPLE_SIZE) return true;
    if (gap === 'absent' && itemsHoldMore && inItem !== false) return true;
    this.#passedOver[gap] = true;
    return false;
  }
}

/** Whether so much of a row is null that it may be a stub in the shape of its item. */
function isHollow(row: unknown): boolean {
  const values = isObject(row) ? Object.values(row) : [];
  return values.filter((value) => !hasValue(value)).length >= values.length * HOLLOW_SHARE;
}

import { ToolError } from '../../errors.ts';
import { ROW_KEY } from '../../plan/collection.ts';
import { chooseSize, fetchFirstSheet } from './first-sheet.ts';
import { RowIdentity } from './identity.ts';
import { addressOf, locate, type Position, START_OVER } from './position.ts';
import { Reading } from './reading.ts';
import type { Sheet, Step, Walk } from './sheet.ts';
import type { PageSource } from './source.ts';
import { walkFrom } from './walk.ts';

const MAX_READINGS = 3;
const KEPT_CHANGING =
  'The collection changed while it was read, so rows may be missing or counted twice. Try again.';

const UNSURE_PAGES =
  'The pages read by cursor did not fit together surely, as when the collection changes between calls, so rows may be missing or given twice.';

/** All the walks that one scan needs: to its starting position, to the end, and again if rows moved meanwhile. */
export class Course {
  /** The reading under way. */
  reading = new Reading(new RowIdentity(undefined, []));
  /** The rows now coming were missed by the first reading, so they are out of order. */
  isRereading = false;
  /** Rows moved or were in doubt before the position that this scan goes on from. */
  #wasUnsure = false;
  readonly #source: PageSource;
  readonly #wanted: number | undefined;
  #first: Promise<Sheet> | undefined;

  constructor(source: PageSource, wanted: number | undefined) {
    this.#source = source;
    this.#wanted = wanted;
  }

  get isUnsure(): boolean {
    const { identity, shift, isUnsettled, doubt, flaw } = this.reading;
    const hasMoved = isUnsettled && (identity.hasIds || shift !== undefined);
    return this.#wasUnsure || hasMoved || (doubt ?? flaw) !== undefined;
  }

  async *fromStart(): Walk {
    const first = await fetchFirstSheet(this.#source, chooseSize(this.#source, this.#wanted));
    const stopped = yield* this.#walk(first, 0);
    if (stopped) return stopped;
    return this.reading.isUnsettled ? yield* this.#reread(first) : this.reading.shortfall;
  }

  async *from(position: Position): Walk {
    this.#wasUnsure = position.unsure ?? false;
    const stopped = yield* this.#resume(position);
    const isInDoubt = this.isUnsure && !this.reading.matchesTotal;
    return stopped ?? this.reading.shortfall ?? (isInDoubt ? UNSURE_PAGES : undefined);
  }

  #identityOf({ rows }: Sheet): RowIdentity {
    const { paging, operation } = this.#source;
    const item = operation.query?.item;
    const stated = [
      ROW_KEY,
      ...(paging.style === 'lastId' ? [paging.idField, undefined] : []),
      ...(item ? [item.idField] : []),
    ];
    return new RowIdentity(rows[0], stated);
  }

  #walk(first: Sheet, rowsBefore: number, position?: Position): Walk {
    this.reading = new Reading(this.#identityOf(first), rowsBefore);
    const eagerFrom = this.#wanted === undefined ? 0 : (position?.row ?? 0) + this.#wanted + 1;
    const stride = first.address.at?.value === position?.at ? position?.stride : undefined;
    return walkFrom({ first, stride, eagerFrom }, this.#source, this.reading);
  }

  /** Reads again until one reading is undisturbed or two agree, and hands on only the rows that were missed. */
  async *#reread({ address }: Sheet): Walk {
    const earlier = [this.reading];
    const { identity, flaw } = this.reading;
    this.isRereading = true;
    while (earlier.length < MAX_READINGS) {
      const previous = this.reading;
      const canMend = identity.hasIds && !earlier.some(({ ledger }) => ledger.sawTwin);
      const stopped = yield* mapSteps(this.#walk(await this.#source.fetch(address), 0), (step) => {
        const isMissed = (index: number) => {
          const row = step.sheet.rows[index];
          return identity.idOf(row) !== undefined && !earlier.some(({ ledger }) => ledger.hasIdOf(row));
        };
        return { ...step, fresh: canMend ? step.fresh.filter(isMissed) : [], last: false };
      });
      if (stopped) return stopped;

      const { reading } = this;
      const agrees = reading.ledger.digest === previous.ledger.digest && reading.count === previous.count;
      const shortfall = flaw ?? reading.shortfall;
      if (agrees && reading.shift !== 'gap') return shortfall;
      if (!canMend || agrees) break;
      if (!reading.isUnsettled) {
        this.#source.notes.add(
          'The collection changed while it was read. Rows added or removed meanwhile are included.',
        );
        return shortfall;
      }
      earlier.push(reading);
    }
    return KEPT_CHANGING;
  }

  async *#resume(position: Position): Walk {
    const source = this.#source;
    const firstSheet = () => {
      this.#first ??= fetchFirstSheet(source, position.size ?? chooseSize(source, this.#wanted));
      return this.#first;
    };
    const address = await addressOf(position, source, firstSheet);
    if (!address) {
      const found = yield* this.#seek(position, await firstSheet(), position.row);
      if (found) return found.stopped;
    } else {
      const { skip = 0 } = position;
      const sheet = await source.probe(address);
      const start = sheet && this.#startIn(sheet.rows, position, skip, this.#identityOf(sheet));
      if (sheet && start !== undefined) {
        const walk = this.#walk(sheet, Math.max(position.row - start, 0), position);
        return yield* mapSteps(walk, (step) =>
          step.sheet === sheet ? { ...step, fresh: step.fresh.slice(start) } : step,
        );
      }
    }
    const first = await firstSheet();
    const found = this.#identityOf(first).hasIds ? yield* this.#seek(position, first, undefined) : undefined;
    if (!found) throw new ToolError(START_OVER);
    return found.stopped;
  }

  #startIn(
    rows: unknown[],
    position: Position,
    expected: number | undefined,
    identity: RowIdentity,
  ): number | undefined {
    const start = locate(position, rows, expected, identity);
    if (start !== expected && (start !== undefined || !identity.hasIds)) this.#wasUnsure = true;
    if (start !== undefined || identity.hasIds || expected === undefined || expected > rows.length)
      return start;
    this.#source.notes.add(
      'Rows have changed since this cursor was made, so some may be missing or given twice.',
    );
    return expected;
  }

  /** Walks from the first page, dropping rows up to the position: `rowsBefore` of them, or else until its keys turn up. */
  async *#seek(
    position: Position,
    first: Sheet,
    rowsBefore: number | undefined,
  ): AsyncGenerator<Step, { stopped?: string } | undefined> {
    const walk = this.#walk(first, 0, { ...position, stride: undefined });
    let toDrop = rowsBefore;
    for (;;) {
      const { done, value: step } = await walk.next();
      if (done) return step === undefined ? undefined : { stopped: step };
      const { length } = step.fresh;
      if (toDrop !== undefined && (toDrop > length || (toDrop === length && position.keys[1] !== 0))) {
        toDrop -= length;
        continue;
      }
      const rows = step.fresh.map((index) => step.sheet.rows[index]);
      const start = this.#startIn(rows, position, toDrop, this.reading.identity);
      if (start === undefined && toDrop !== undefined) return undefined;
      if (start === undefined) continue;
      yield { ...step, fresh: step.fresh.slice(start) };
      return { stopped: yield* walk };
    }
  }
}

async function* mapSteps(walk: Walk, change: (step: Step) => Step): Walk {
  for (;;) {
    const { done, value } = await walk.next();
    if (done) return value;
    yield change(value);
  }
}

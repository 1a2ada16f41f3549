import { pointerOf } from '../../model/location.ts';
import { isContainer, type JsonObject, valueAt } from '../../runtime/values.ts';
import { MAX_BYTES, MAX_NESTING, TOO_LARGE } from '../limits.ts';
import { flagOf, objectOf } from '../openapi/fields.ts';
import type { Document } from '../text/document.ts';
import { LimitPassed, survey } from '../text/survey.ts';
import { copyInto, Mismatch, Removals, type Slot, separateAliases, update, valueIn } from './edits.ts';
import { selectKeys } from './json-path.ts';

interface Target extends Slot {
  /** The keys that lead to it. */
  location: string[];
}

export class EditedSpec {
  readonly #spec: Document;
  readonly #removals = new Removals();
  #size: number;

  constructor(spec: Document) {
    this.#spec = spec;
    this.#size = spec.size;
    separateAliases(objectOf(spec.value));
  }

  /** Gives the keys that lead to each value that the action's target matched. */
  apply(action: JsonObject): string[][] {
    const targets = this.#select(action.target, 'target');
    if (!flagOf(action.remove)) {
      this.#update(targets, this.#sourceOf(action));
    } else if (targets.some(({ holder }) => holder === this.#spec)) {
      throw new Mismatch('the whole spec is its target');
    } else {
      this.#removals.remove(targets);
    }
    return targets.map(({ location }) => location);
  }

  result(): Document {
    const spec = this.#spec;
    const asWritten = (pointer: string) => this.#removals.pointerAsWritten(spec.value, pointer);
    return {
      ...spec,
      ...survey(spec.value),
      positions: (pointers) => spec.positions(pointers.map(asWritten)),
    };
  }

  #sourceOf(action: JsonObject): Slot {
    if (action.update !== undefined && action.copy !== undefined)
      throw new Mismatch('it has both "update" and "copy"');
    if (action.update !== undefined) return { holder: action, key: 'update' };
    if (action.copy === undefined) throw new Mismatch('it needs "update", "copy" or "remove: true"');
    const found = this.#select(action.copy, 'copy');
    const [source] = found;
    if (!source || found.length > 1)
      throw new Mismatch(`"copy" must match one value, and matches ${found.length}`);
    // The source may be among the targets, or hold them.
    const snapshot = { holder: {}, key: 'copy' };
    copyInto(snapshot, source);
    return snapshot;
  }

  #update(targets: Target[], source: Slot): void {
    const deepest = targets.reduce((depth, target) => Math.max(depth, target.location.length), 0);
    this.#size += targets.length * survey([valueIn(source)], { maxNesting: MAX_NESTING - deepest }).size;
    if (this.#size > MAX_BYTES) throw new LimitPassed(TOO_LARGE);
    for (const target of targets) update(target, source);
  }

  /** The distinct places that a JSONPath selects. */
  #select(path: unknown, field: string): Target[] {
    const slots = new Map<string, Target>();
    for (const location of selectKeys(path, field, this.#spec.value)) {
      const keys = ['value', ...location];
      const holder = valueAt(this.#spec, keys.slice(0, -1));
      if (isContainer(holder)) slots.set(pointerOf(location), { holder, key: keys.at(-1) ?? '', location });
    }
    return [...slots.values()];
  }
}

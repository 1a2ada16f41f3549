import { JSONPathEnvironment, JSONPathError, type JSONValue } from 'json-p3';
import { isContainer, type JsonObject, valueAt } from '../../runtime/values.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { MAX_BYTES, MAX_NESTING, TOO_LARGE } from '../limits.ts';
import { flagOf, objectOf } from '../openapi/fields.ts';
import { type Document, errorAt, refuseRepeatedKeys } from '../text/document.ts';
import { fileError } from '../text/errors.ts';
import { textAt } from '../text/spelling.ts';
import { LimitPassed, survey } from '../text/survey.ts';
import { copyInto, Mismatch, Removals, type Slot, separateAliases, update, valueIn } from './edits.ts';

const jsonPath = new JSONPathEnvironment({ maxRecursionDepth: MAX_NESTING + 2 });

/**
 * The spec with OpenAPI Overlays applied, and its locations still those of its own text. An action that can't be
 * carried out stops everything, since it may have been meant to hide an operation.
 */
export function applyOverlays(spec: Document, overlays: Document[], diagnostics: Diagnostics): Document {
  const edited = new EditedSpec(spec);
  for (const overlay of overlays) {
    for (const [index, action] of actionsOf(overlay).entries()) {
      const pointer = `/actions/${index}`;
      try {
        if (edited.apply(objectOf(action))) continue;
        const message = `The overlay's target ${objectOf(action).target} matches nothing.`;
        diagnostics.warn({ file: overlay.file, pointer: `${pointer}/target` }, message);
      } catch (error) {
        if (error instanceof LimitPassed)
          throw errorAt(overlay, pointer, `after this action, the spec is refused: ${error.message}`);
        if (error instanceof Mismatch)
          throw errorAt(overlay, pointer, `this action can't be applied: ${error.message}`);
        throw error;
      }
    }
  }
  warnOfOtherFiles(spec, diagnostics);
  return edited.result();
}

function actionsOf(overlay: Document): unknown[] {
  refuseRepeatedKeys(overlay);
  const root = objectOf(overlay.value);
  const version = textAt(root, 'overlay');
  if (version === undefined)
    throw fileError(overlay.file, 'it is not an overlay: it has no "overlay" version at its top');
  if (!/^1($|\.)/.test(version))
    throw errorAt(overlay, '/overlay', `overlay version ${version} is not supported, only 1.0 and 1.1`);
  if (!Array.isArray(root.actions))
    throw errorAt(overlay, '/actions', 'an overlay needs a list of "actions"');
  return root.actions;
}

function warnOfOtherFiles(spec: Document, diagnostics: Diagnostics): void {
  const paths = objectOf(valueAt(spec.value, ['paths']));
  const refs = [paths, ...Object.values(paths)].map((item) => objectOf(item).$ref);
  if (!refs.some((ref) => typeof ref === 'string' && !ref.startsWith('#'))) return;
  const message = "Overlays change only the spec's first file, and some of its paths are in other files.";
  diagnostics.warn({ file: spec.file, pointer: '/paths' }, message);
}

class EditedSpec {
  readonly #spec: Document;
  readonly #removals = new Removals();
  #size: number;

  constructor(spec: Document) {
    this.#spec = spec;
    this.#size = spec.size;
    separateAliases(objectOf(spec.value));
  }

  /** Whether the action's target matched anything. */
  apply(action: JsonObject): boolean {
    const targets = this.#select(action.target, 'target');
    if (!flagOf(action.remove)) {
      this.#update(targets, this.#sourceOf(action));
    } else if (targets.some(({ holder }) => holder === this.#spec)) {
      throw new Mismatch('the whole spec is its target');
    } else {
      this.#removals.remove(targets);
    }
    return targets.length > 0;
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

  #update(targets: (Slot & { depth: number })[], source: Slot): void {
    const deepest = targets.reduce((depth, target) => Math.max(depth, target.depth), 0);
    this.#size += targets.length * survey([valueIn(source)], { maxNesting: MAX_NESTING - deepest }).size;
    if (this.#size > MAX_BYTES) throw new LimitPassed(TOO_LARGE);
    for (const target of targets) update(target, source);
  }

  /** The distinct places that a JSONPath selects. */
  #select(path: unknown, field: string): (Slot & { depth: number })[] {
    if (typeof path !== 'string')
      throw new Mismatch(`"${field}" must be a JSONPath, such as $.paths['/pets'].get`);
    const root = this.#spec.value;
    const slots = new Map<string, Slot & { depth: number }>();
    try {
      for (const { location } of jsonPath.lazyQuery(withQuotedNames(path), root as JSONValue)) {
        const keys = ['value', ...location.map(String)];
        const holder = valueAt(this.#spec, keys.slice(0, -1));
        if (isContainer(holder))
          slots.set(JSON.stringify(keys), { holder, key: keys.at(-1) ?? '', depth: location.length });
      }
    } catch (error) {
      throw error instanceof JSONPathError
        ? new Mismatch(`"${field}" is not valid JSONPath: ${error.message}`)
        : error;
    }
    return [...slots.values()];
  }
}

/** Overlays written before RFC 9535 put `x-internal`, `200`, `$ref` and `/pets` after a dot, where it wants quotes. */
function withQuotedNames(path: string): string {
  const stringNumberOrName =
    /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[\s<>=]-?\d+\.\d+|(\.\.?)([\p{L}\w$/{}+-]+)/gu;
  return path.trim().replace(stringNumberOrName, (match, dots?: string, name?: string) => {
    return dots ? `${dots === '..' ? dots : ''}['${name}']` : match;
  });
}

import { childLocation } from '../../model/location.ts';
import { operationKey } from '../../runtime/plan/operation.ts';
import { isObject, type JsonObject, valueAt } from '../../runtime/values.ts';
import { MAX_BYTES, TOO_LARGE } from '../limits.ts';
import { objectOf } from '../openapi/fields.ts';
import { isMethod, methodPlaces, PATH_SECTIONS, rootedPath } from '../openapi/path-items.ts';
import type { Located, SpecFiles } from '../refs/spec-files.ts';
import type { Document } from '../text/document.ts';
import { fileError } from '../text/errors.ts';
import { setSpelled } from '../text/spelling.ts';
import { LimitPassed, survey } from '../text/survey.ts';
import { EditedSpec } from './edited-spec.ts';
import { copyInto, Mismatch } from './edits.ts';

interface OperationPlace {
  key: string;
  /** The keys that lead to its path item, and from there to it. */
  item: string[];
  inItem: string[];
}

function operationPlaces(root: unknown): OperationPlace[] {
  return PATH_SECTIONS.flatMap((section) =>
    Object.entries(objectOf(valueAt(root, [section]))).flatMap(([path, item]) =>
      methodPlaces(objectOf(item)).map(([method, inItem]) => {
        return { key: operationKey({ method, path: rootedPath(path) }), item: [section, path], inItem };
      }),
    ),
  );
}

/** Whether a `$ref` stands for any of a spec's paths or operations. */
export function refersToOperations(root: unknown): boolean {
  const sections = PATH_SECTIONS.map((section) => objectOf(valueAt(root, [section])));
  const operations = operationPlaces(root).map(({ item, inItem }) => valueAt(root, [...item, ...inItem]));
  return [...sections, ...sections.flatMap(Object.values), ...operations].some(
    (value) => objectOf(value).$ref,
  );
}

/** What stands at a place with the `$ref`s followed, down to the operations. It shares their content. */
function followed(written: Located, files: SpecFiles, depth: number): unknown {
  const found = files.follow(written);
  if ('problem' in found) return written.value;
  if (depth === 0 || !isObject(found.value)) return found.value;
  const copy = { ...found.value };
  for (const [key, value] of Object.entries(copy)) {
    const location = childLocation(found.location, key);
    const below = key === 'additionalOperations' ? depth : depth - 1;
    setSpelled(copy, key, followed({ value, location }, files, below), undefined);
  }
  return copy;
}

function writtenOutCopy(files: SpecFiles): Document {
  const { root } = files;
  const shared = { ...objectOf(root.value) };
  for (const section of PATH_SECTIONS.filter((name) => name in shared)) {
    const location = { file: root.file, pointer: `/${section}` };
    shared[section] = followed({ value: shared[section], location }, files, 2);
  }
  try {
    const copy = { ...root, ...survey(shared, { maxSize: MAX_BYTES }) };
    copyInto({ holder: copy, key: 'value' }, { holder: { shared }, key: 'shared' });
    return copy;
  } catch (error) {
    if (!(error instanceof LimitPassed)) throw error;
    throw fileError(root.file, `with its paths written out for an overlay, ${TOO_LARGE} or too deep`);
  }
}

/**
 * A copy of a spec with its paths and operations written in place. Overlays don't follow `$ref`s, but one that
 * hides an operation must hide it wherever it is written, so every action is also tried on this copy.
 */
export class WrittenOutSpec {
  readonly #root: unknown;
  readonly #edited: EditedSpec;
  readonly #operations: OperationPlace[];

  constructor(files: SpecFiles) {
    const copy = writtenOutCopy(files);
    this.#root = copy.value;
    this.#edited = new EditedSpec(copy);
    this.#operations = operationPlaces(copy.value);
  }

  /** Whether the action's target matched a path or an operation. */
  apply(action: JsonObject): boolean {
    try {
      return this.#edited.apply(action).some(isPathOrOperation);
    } catch (error) {
      // The spec itself took this action, so it fails only on what a `$ref` leads to, which it leaves alone.
      if (error instanceof Mismatch) return false;
      throw error;
    }
  }

  /** By `operationKey`. Where an action wrote a `$ref` for a path, that decides its operations. */
  removedOperations(): Set<string> {
    const left = new Set(operationPlaces(this.#root).map(({ key }) => key));
    const isGone = ({ key, item }: OperationPlace) =>
      !left.has(key) && !valueAt(this.#root, [...item, '$ref']);
    return new Set(this.#operations.filter(isGone).map(({ key }) => key));
  }
}

function isPathOrOperation([section = '', , ...inItem]: string[]): boolean {
  const [first, ...rest] = inItem;
  const isOperation =
    first === 'additionalOperations' ? rest.length <= 1 : rest.length === 0 && isMethod(first ?? '');
  return PATH_SECTIONS.includes(section) && (first === undefined || isOperation);
}

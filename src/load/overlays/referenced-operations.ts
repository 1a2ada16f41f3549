import { childLocation, pointerOf } from '../../model/location.ts';
import { operationKey } from '../../runtime/plan/operation.ts';
import type { JsonObject } from '../../runtime/values.ts';
import { valueAt } from '../../runtime/values.ts';
import { objectOf } from '../openapi/fields.ts';
import { isMethod, rootedPath } from '../openapi/path-items.ts';
import type { Located, SpecFiles } from '../refs/spec-files.ts';
import { selectKeys } from './json-path.ts';

/**
 * Finds the operations that a JSONPath would select if the `$ref`s to them were written out, by `operationKey`.
 * Overlays don't follow `$ref`s, but one that hides an operation must hide it wherever it is written.
 */
export function referencedOperations(
  files: SpecFiles,
): (target: unknown, alreadyRemoved: string[]) => string[] {
  const followed = (written: Located): Located<JsonObject> => {
    const found = files.follow(written);
    return 'problem' in found ? { ...written, value: {} } : { ...found, value: objectOf(found.value) };
  };
  const root = objectOf(files.root.value);
  const section = followed({ value: root.paths, location: { file: files.root.file, pointer: '/paths' } });
  const paths = new Map<string, JsonObject>();
  const candidates: { path: string; method: string }[] = [];
  for (const [path, written] of Object.entries(section.value)) {
    const item = followed({ value: written, location: childLocation(section.location, path) });
    const entries = Object.entries(item.value).map(([method, value]) => {
      if (!isMethod(method)) return [method, value];
      const operation = followed({ value, location: childLocation(item.location, method) }).value;
      if (operation !== valueAt(root.paths, [path, method])) candidates.push({ path, method });
      return [method, operation];
    });
    paths.set(path, Object.fromEntries(entries));
  }
  const writtenOut = { ...root, paths: Object.fromEntries(paths) };

  return (target, alreadyRemoved) => {
    if (candidates.length === 0) return [];
    const selected = new Set(selectKeys(target, 'target', writtenOut).map(pointerOf));
    // What the action removed itself is gone, so whatever stands there now is a later action's.
    for (const pointer of alreadyRemoved) selected.delete(pointer);
    return candidates
      .filter(
        ({ path, method }) =>
          selected.has(pointerOf(['paths', path])) || selected.has(pointerOf(['paths', path, method])),
      )
      .map(({ path, method }) => operationKey({ method: method.toUpperCase(), path: rootedPath(path) }));
  };
}

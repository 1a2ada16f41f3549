import type { Location } from '../../model/location.ts';
import { type JsonObject, valueAt } from '../../runtime/values.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { flagOf, objectOf } from '../openapi/fields.ts';
import type { SpecFiles } from '../refs/spec-files.ts';
import { type Document, errorAt, refuseRepeatedKeys } from '../text/document.ts';
import { fileError } from '../text/errors.ts';
import { textAt } from '../text/spelling.ts';
import { LimitPassed } from '../text/survey.ts';
import { EditedSpec } from './edited-spec.ts';
import { Mismatch } from './edits.ts';
import { referencedOperations } from './referenced-operations.ts';

/** What overlays made of a spec. Its locations are still those of its own text. */
export interface Overlaid {
  spec: Document;
  /** Call it once the spec's other files are read. It also reports the actions that matched nothing. */
  finish(files: SpecFiles, diagnostics: Diagnostics): Removed;
}

/** What overlays take out of a spec. */
interface Removed {
  /** By `operationKey`, those that are behind a `$ref` and so are still in their files. */
  operations: Set<string>;
  /** The files of the overlays that remove anything. */
  overlays: Set<string>;
}

interface Action {
  target: unknown;
  removes: boolean;
  /** Pointers. */
  matched: string[];
  location: Location;
}

/** An action that can't be carried out stops everything, since it may have been meant to hide an operation. */
export function applyOverlays(spec: Document, overlays: Document[]): Overlaid {
  const edited = new EditedSpec(spec);
  const actions = overlays.flatMap((overlay) =>
    actionsOf(overlay).map((action, index) =>
      carryOut(objectOf(action), edited, overlay, `/actions/${index}`),
    ),
  );
  return { spec: edited.result(), finish: (files, diagnostics) => finish(actions, files, diagnostics) };
}

function carryOut(action: JsonObject, edited: EditedSpec, overlay: Document, pointer: string): Action {
  try {
    const location = { file: overlay.file, pointer: `${pointer}/target` };
    return {
      target: action.target,
      removes: flagOf(action.remove) === true,
      matched: edited.apply(action),
      location,
    };
  } catch (error) {
    if (error instanceof LimitPassed)
      throw errorAt(overlay, pointer, `after this action, the spec is refused: ${error.message}`);
    if (error instanceof Mismatch)
      throw errorAt(overlay, pointer, `this action can't be applied: ${error.message}`);
    throw error;
  }
}

function finish(actions: Action[], files: SpecFiles, diagnostics: Diagnostics): Removed {
  const operationsAt = referencedOperations(files);
  const operations = new Set<string>();
  const overlays = new Set<string>();
  for (const { target, removes, matched, location } of actions) {
    const referenced = removes ? operationsAt(target, matched) : [];
    for (const key of referenced) operations.add(key);
    if (matched.length + referenced.length === 0)
      diagnostics.warn(location, `The overlay's target ${target} matches nothing.`);
    else if (removes) overlays.add(location.file);
  }
  if (actions.some(({ removes }) => !removes)) warnOfOtherFiles(files.root, diagnostics);
  return { operations, overlays };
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
  const message = "Overlays update only the spec's first file, and some of its paths are in other files.";
  diagnostics.warn({ file: spec.file, pointer: '/paths' }, message);
}

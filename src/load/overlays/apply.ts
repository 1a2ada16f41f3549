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
import { refersToOperations, WrittenOutSpec } from './written-out.ts';

export interface Overlaid {
  /** Its locations are still those of its own text. */
  spec: Document;
  /** The operations that were removed but are still behind their `$ref`s, by `operationKey`. */
  removed: ReadonlySet<string>;
}

/** An action that can't be carried out stops everything, since it may have been meant to hide an operation. */
export async function applyOverlays(
  spec: Document,
  overlays: Document[],
  diagnostics: Diagnostics,
  withReferenced: (spec: Document) => Promise<SpecFiles>,
): Promise<Overlaid> {
  const actions = overlays.flatMap((overlay) =>
    actionsOf(overlay).map((action, index) => ({
      overlay,
      action: objectOf(action),
      pointer: `/actions/${index}`,
    })),
  );
  const removes = (action: JsonObject) => flagOf(action.remove) === true;
  const mayMissOperations = actions.some(({ action }) => removes(action)) && refersToOperations(spec.value);
  const writtenOut = mayMissOperations ? new WrittenOutSpec(await withReferenced(spec)) : undefined;
  const edited = new EditedSpec(spec);

  for (const { overlay, action, pointer } of actions) {
    try {
      const matchesAsWritten = edited.apply(action).length > 0;
      const matchesOperation = writtenOut?.apply(action);
      if (matchesAsWritten || (matchesOperation && removes(action))) continue;
      const message = `The overlay's target ${action.target} matches nothing.`;
      diagnostics.warn({ file: overlay.file, pointer: `${pointer}/target` }, message);
    } catch (error) {
      throw explained(error, overlay, pointer);
    }
  }
  if (!actions.every(({ action }) => removes(action))) warnOfOtherFiles(spec, diagnostics);
  return { spec: edited.result(), removed: writtenOut?.removedOperations() ?? new Set() };
}

function explained(error: unknown, overlay: Document, pointer: string): unknown {
  if (error instanceof LimitPassed)
    return errorAt(overlay, pointer, `after this action, the spec is refused: ${error.message}`);
  return error instanceof Mismatch
    ? errorAt(overlay, pointer, `this action can't be applied: ${error.message}`)
    : error;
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

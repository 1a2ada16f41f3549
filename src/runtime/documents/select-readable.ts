import { Path } from '../query/path.ts';
import { selectFields } from '../query/select.ts';
import { CONVERTED, isDocumentResult } from './file-fields.ts';

/**
 * `select` for what `readableValue` gave, where null would wrongly say that a field has no value. A file is found
 * under its new key, and a document that came in place of the fields stays whole.
 */
export function selectReadable(value: unknown, paths: string[]): unknown {
  const has = (path: string) => new Path(path).isInAny([value]);
  if (isDocumentResult(value) && !paths.some(has)) return value;
  const present = paths.flatMap((path) =>
    has(path + CONVERTED) ? [path, path + CONVERTED].filter(has) : path,
  );
  return selectFields(value, present);
}

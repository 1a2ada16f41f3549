import type { Operation, Parameter } from '../model/api.ts';
import { wordsOf } from '../runtime/words.ts';

const PATH_WORDS = new Set(['path', 'filepath', 'fullpath', 'pathname', 'dir', 'directory']);
const DESCRIBED_AS_PATH = /\b(file ?path|path (of|to) (the |a )?(file|folder|dir))/i;
const WANTS_ENCODING = /\b(url|uri|percent)[- ]?(encoded|escaped)|%2F/i;

/** Whether a path parameter is itself a path, whose slashes the API needs to see as slashes. */
export function isFilePathParameter(parameter: Parameter, operation: Operation): boolean {
  const { name, description = '', extensions } = parameter;
  if (parameter.in !== 'path') return false;
  if (parameter.allowReserved || extensions['x-ms-skip-url-encoding'] === true) return true;
  // Anywhere but at the end, a slash would shift the segments after it on to another endpoint.
  const isLast = operation.path.replace(/\/?([?#].*)?$/s, '').endsWith(`/{${name}}`);
  if (!isLast || WANTS_ENCODING.test(description)) return false;
  return (
    /[+*]/.test(name) || PATH_WORDS.has(wordsOf(name).at(-1) ?? '') || DESCRIBED_AS_PATH.test(description)
  );
}

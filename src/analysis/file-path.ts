import type { Operation, Parameter } from '../model/api.ts';
import { wordsOf } from '../runtime/words.ts';

const PATH_WORDS = new Set(['path', 'filepath', 'fullpath', 'pathname', 'dir', 'directory']);
const SLASH_EXTENSIONS = ['x-multi-segment', 'x-ms-skip-url-encoding'];
const WANTS_ENCODING = /\b(url|uri|percent)[- ]?(encoded|escaped)|%2F/i;

/** Whether a path parameter is itself a path, whose slashes the API needs to see as slashes. */
export function isFilePathParameter(parameter: Parameter, operation: Operation): boolean {
  if (parameter.in !== 'path') return false;
  if (parameter.allowReserved || SLASH_EXTENSIONS.some((key) => parameter.extensions[key] === true)) {
    return true;
  }
  // Anywhere but at the end, a slash would shift the segments after it on to another endpoint.
  const isLast = operation.path.replace(/[?#].*/, '').endsWith(`/{${parameter.name}}`);
  if (!isLast || WANTS_ENCODING.test(parameter.description ?? '')) return false;
  return /[+*]/.test(parameter.name) || PATH_WORDS.has(wordsOf(parameter.name).at(-1) ?? '');
}

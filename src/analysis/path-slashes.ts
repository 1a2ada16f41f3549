import type { Operation, Parameter } from '../model/api.ts';
import type { ParameterPlan } from '../runtime/plan/request.ts';
import { wordsOf } from '../runtime/words.ts';
import { declaredForms, describedForms } from './resource-names.ts';

const PATH_WORDS = new Set(['path', 'filepath', 'fullpath', 'pathname', 'dir', 'directory']);
const DESCRIBED_AS_PATH = /\b(file ?path|path (of|to) (the |a )?(file|folder|dir))/i;
const WANTS_ENCODING = /\b(url|uri|percent)[- ]?(encoded|escaped)|%2F/i;

export function skipsEncoding({ extensions }: Parameter): boolean {
  return extensions['x-ms-skip-url-encoding'] === true;
}

/** Set when a path parameter is itself a path, whose slashes the API needs to see as slashes. */
export function slashesOf(
  parameter: Parameter,
  operation: Operation,
): Pick<ParameterPlan, 'filePath' | 'forms'> | undefined {
  const { name, description = '' } = parameter;
  if (parameter.allowReserved || skipsEncoding(parameter)) return { filePath: true };
  const declared = declaredForms(parameter);
  if (declared) return { forms: declared };

  // Anywhere but at the end, a file's slashes would shift the segments after it on to another endpoint.
  const isLast = operation.path.replace(/\/?([?#].*)?$/s, '').endsWith(`/{${name}}`);
  const mayBeFile = isLast && !WANTS_ENCODING.test(description);
  if (mayBeFile && (PATH_WORDS.has(wordsOf(name).at(-1) ?? '') || DESCRIBED_AS_PATH.test(description))) {
    return { filePath: true };
  }
  const described = describedForms(parameter, operation);
  if (described) return { forms: described };
  if (mayBeFile && /^[+*]|[+*]$/.test(name) && !name.includes(':')) return { filePath: true };
  return name.startsWith('+') ? { forms: ['**'] } : undefined;
}

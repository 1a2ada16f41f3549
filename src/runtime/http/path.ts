import { RequestError } from '../errors.ts';
import { argumentName, type ParameterPlan } from '../plan/request.ts';
import { clip } from '../text.ts';
import { memoize } from '../values.ts';
import { percentEncode, verbatim } from './percent-encoding.ts';
import { expand } from './styles.ts';

/** An operation's path, split once into its fixed text and its parameters. */
export interface PathTemplate {
  parts: (string | ParameterPlan)[];
  /** Fixed `name=value` pairs that the spec wrote into the path. */
  query: string[];
}

const DOT_SEGMENT = /(^|\/)(\.|%2e){1,2}(\/|$)/i;
// Servers differ in how often they decode, and some take a backslash for a slash or drop what follows `;`.
const PARENT_STEP = /(^|[/\\]|%2f|%5c)(\.|%2e){2}($|[/\\;]|%2f|%5c)/i;
const WILDCARDS: Record<string, string> = { '*': '[^/]+', '**': '.+' };
/** More than servers take in a request line. It also bounds the time that matching a form takes. */
const MAX_PATH_CHARS = 8192;

export function encodeLiteral(text: string): string {
  return text.replace(/[^\w.~:/?@!$&'()*+,;=%-]+/g, percentEncode);
}

export function parsePath(written: string, parameters: ParameterPlan[]): PathTemplate {
  const [, path = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(written) ?? [];
  const rooted = path.startsWith('/') ? path : `/${path}`;
  const parts = rooted.split(/\{([^{}]+)\}/).map((piece, index) => {
    if (index % 2 === 0) return encodeLiteral(piece);
    // One that is no parameter stays, for a credential to fill.
    return (
      parameters.find((parameter) => parameter.in === 'path' && parameter.name === piece) ?? `{${piece}}`
    );
  });
  return { parts: parts.filter((part) => part !== ''), query: query.split('&').filter(Boolean) };
}

const matcherOf = memoize((forms: string[]): RegExp => {
  const sources = forms.map((form) =>
    form.replace(/\*+|[^\w/]/g, (mark) => WILDCARDS[mark.slice(0, 2)] ?? RegExp.escape(mark)),
  );
  return new RegExp(`^(?:${sources.join('|')})$`, 's');
});

function keepsSlashes({ filePath, forms }: ParameterPlan): boolean {
  return filePath || forms !== undefined;
}

/** Why a value can't stand in a path without changing which endpoint is called. */
export function pathValueProblem(parameter: ParameterPlan, value: unknown): string | undefined {
  const { filePath, forms, reserved } = parameter;
  const text = typeof value === 'string' ? value : expand(parameter, value, verbatim);
  const isPath = keepsSlashes(parameter);
  if (text === '') return filePath ? 'must not be empty. The root folder is "/".' : 'must not be empty.';
  if (isPath && text.length > MAX_PATH_CHARS) return `must have at most ${MAX_PATH_CHARS} characters.`;
  if (PARENT_STEP.test(text)) return 'must not have ".." as a segment: it would change the endpoint.';
  if (isPath ? DOT_SEGMENT.test(text) : text === '.') return 'must not have "." as a segment.';

  // Routers overlook empty segments.
  const routed = isPath ? text.split('/').filter(Boolean).join('/') : text;
  if (forms && routed !== text) return 'must not have an empty segment, or a slash at either end.';
  if (forms && text.includes('/') && !matcherOf(forms).test(text)) {
    return `must have the form ${forms.join(' or ')}: another would change the endpoint.`;
  }
  const isReserved = reserved && matcherOf(reserved).test(routed);
  return isReserved ? `must not be "${clip(text, 120)}": that path is another operation's.` : undefined;
}

function encodeSegments(text: string): string {
  return text.split('/').map(percentEncode).join('/');
}

export function fillPath({ parts }: PathTemplate, valueFor: (parameter: ParameterPlan) => unknown): string {
  let path = '';
  for (const part of parts) {
    if (typeof part === 'string') {
      path += part;
      continue;
    }
    const value = valueFor(part);
    const problem = value === undefined ? 'is required.' : pathValueProblem(part, value);
    if (problem) throw new RequestError(`${argumentName(part)} ${problem}`, 'not_attempted');
    const text = expand(part, value, keepsSlashes(part) ? encodeSegments : percentEncode);
    path += path.endsWith('/') ? text.replace(/^\/+/, '') : text;
  }
  // Harmless values can still add up to one, as in `{name}.{extension}`.
  if (DOT_SEGMENT.test(path)) {
    throw new RequestError('The path values make a "." or ".." segment.', 'not_attempted');
  }
  return path;
}

import { JSONPathEnvironment, JSONPathError, type JSONValue } from 'json-p3';
import { MAX_NESTING } from '../limits.ts';
import { Mismatch } from './edits.ts';

const jsonPath = new JSONPathEnvironment({ maxRecursionDepth: MAX_NESTING + 2 });

/** Overlays written before RFC 9535 put `x-internal`, `200`, `$ref` and `/pets` after a dot, where it wants quotes. */
function withQuotedNames(path: string): string {
  const stringNumberOrName =
    /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[\s<>=]-?\d+\.\d+|(\.\.?)([\p{L}\w$/{}+-]+)/gu;
  return path.trim().replace(stringNumberOrName, (match, dots?: string, name?: string) => {
    return dots ? `${dots === '..' ? dots : ''}['${name}']` : match;
  });
}

/** The way to each value that a JSONPath selects. `field` names the path in an error. */
export function selectKeys(path: unknown, field: string, root: unknown): string[][] {
  if (typeof path !== 'string')
    throw new Mismatch(`"${field}" must be a JSONPath, such as $.paths['/pets'].get`);
  try {
    return Array.from(jsonPath.lazyQuery(withQuotedNames(path), root as JSONValue), ({ location }) =>
      location.map(String),
    );
  } catch (error) {
    throw error instanceof JSONPathError
      ? new Mismatch(`"${field}" is not valid JSONPath: ${error.message}`)
      : error;
  }
}

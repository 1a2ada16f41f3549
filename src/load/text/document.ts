import type { InputError } from '../../model/diagnostic.ts';
import { type Position, pointerKeys, pointerOf } from '../../model/location.ts';
import { ALIAS_FLOOR_MEGABYTES, MAX_ALIAS_GROWTH, MAX_BYTES, MAX_NESTING } from '../limits.ts';
import { fileError } from './errors.ts';
import { parseJson, parseJsonExactly } from './json.ts';
import { walkJsonKeys } from './json-keys.ts';
import { findOffsets, findRepeatedKeys, type KeyWalk } from './keys.ts';
import { positionsAt } from './position.ts';
import { LimitPassed, type Survey, survey } from './survey.ts';

export interface SourceText {
  /** An absolute path, or a URL that is safe to print. */
  file: string;
  /** What its relative references resolve against. */
  url: URL;
  text: string;
}

/** One parsed JSON or YAML file. */
export interface Document extends SourceText, Survey {
  value: unknown;
  walk: KeyWalk;
  positions(pointers: string[]): Position[];
}

export function errorAt(
  document: Pick<Document, 'file' | 'positions'>,
  pointer: string,
  cause: string,
): InputError {
  return fileError(document.file, cause, document.positions([pointer])[0]);
}

/** For the user's own files, where the first of two equal keys may be what hides an operation. */
export function refuseRepeatedKeys(document: Document): void {
  const [pointer] = findRepeatedKeys(document.walk, MAX_NESTING);
  if (pointer !== undefined)
    throw errorAt(document, pointer, `the key "${pointerKeys(pointer).at(-1)}" is given twice`);
}

export async function parseDocument(source: SourceText): Promise<Document> {
  const { file, text } = source;
  if (/^\s*<(?!<)/.test(text)) {
    const advice =
      source.url.protocol === 'file:' ? '' : ". If it asks for a login, add --spec-header 'Name: value'";
    throw fileError(file, `it is an HTML or XML page, not JSON or YAML${advice}`);
  }
  if (!/^\s*([{[]|\/[/*])/.test(text)) return parseYamlDocument(source);
  try {
    return await parseJsonDocument(source);
  } catch (jsonError) {
    // YAML's flow style starts the same way, but a quoted first key says that JSON was meant.
    if (/^\s*([[/]|\{\s*["/])/.test(text)) throw jsonError;
    return parseYamlDocument(source).catch((yamlError) => {
      throw /\.json$/i.test(file) ? jsonError : yamlError;
    });
  }
}

async function parseJsonDocument(source: SourceText): Promise<Document> {
  const { file, text } = source;
  const document = documentOf(source, await parseJson(file, text), (visitor) => walkJsonKeys(text, visitor));
  if (document.hasRoundedInteger) document.value = await parseJsonExactly(file, text);
  return document;
}

async function parseYamlDocument(source: SourceText): Promise<Document> {
  const { parseYaml } = await import('./yaml.ts');
  const { value, walk } = parseYaml(source.file, source.text);
  const allowed = Math.max(source.text.length * MAX_ALIAS_GROWTH, ALIAS_FLOOR_MEGABYTES * 1024 * 1024);
  return documentOf(source, value, walk, Math.min(allowed, MAX_BYTES));
}

function documentOf(source: SourceText, value: unknown, walk: KeyWalk, maxSize?: number): Document {
  const { file, text } = source;
  const positions = (pointers: string[]) => positionsAt(text, findOffsets(pointers, walk));
  try {
    return { ...source, ...survey(value, { maxSize }), value, positions, walk };
  } catch (error) {
    if (!(error instanceof LimitPassed)) throw error;
    throw errorAt({ file, positions }, pointerOf(error.keys), error.message);
  }
}

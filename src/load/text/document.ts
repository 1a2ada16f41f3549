import { childLocation, type InputError, type Position } from '../../model/diagnostic.ts';
import { ALIAS_FLOOR_MEGABYTES, MAX_ALIAS_GROWTH, MAX_BYTES } from '../limits.ts';
import { parseJson, parseJsonExactly } from './json.ts';
import { findJsonOffsets } from './json-offsets.ts';
import { fileError, findPositions, type OffsetFinder } from './position.ts';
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
  positions(pointers: string[]): Position[];
}

export function errorAt(
  document: Pick<Document, 'file' | 'positions'>,
  pointer: string,
  cause: string,
): InputError {
  return fileError(document.file, cause, document.positions([pointer])[0]);
}

export async function parseDocument(source: SourceText): Promise<Document> {
  const { file, text } = source;
  if (/^\s*<(?!<)/.test(text)) throw fileError(file, 'it is an HTML or XML page, not JSON or YAML');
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
  const document = documentOf(source, await parseJson(file, text), (root) => findJsonOffsets(text, root));
  if (document.hasRoundedInteger) document.value = await parseJsonExactly(file, text);
  return document;
}

async function parseYamlDocument(source: SourceText): Promise<Document> {
  const { parseYaml } = await import('./yaml.ts');
  const { value, findOffsets } = parseYaml(source.file, source.text);
  const allowed = Math.max(source.text.length * MAX_ALIAS_GROWTH, ALIAS_FLOOR_MEGABYTES * 1024 * 1024);
  return documentOf(source, value, findOffsets, Math.min(allowed, MAX_BYTES));
}

function documentOf(
  source: SourceText,
  value: unknown,
  findOffsets: OffsetFinder,
  maxSize?: number,
): Document {
  const { file, text } = source;
  const positions = (pointers: string[]) => findPositions(text, pointers, findOffsets);
  try {
    return { ...source, ...survey(value, { maxSize }), value, positions };
  } catch (error) {
    if (!(error instanceof LimitPassed)) throw error;
    const { pointer } = childLocation({ file, pointer: '' }, ...error.keys);
    throw errorAt({ file, positions }, pointer, error.message);
  }
}

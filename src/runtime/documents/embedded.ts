import { isUtf8 } from 'node:buffer';
import { messageOf, ToolError } from '../errors.ts';
import { keyBeside } from '../results/shorten.ts';
import type { Schema, SchemaSource } from '../schema/schema.ts';
import type { ToolCall } from '../tools/tool.ts';
import { isObject, type JsonObject } from '../values.ts';
import type { Content } from './content.ts';
import { type Document, toDocument, wholeDocument } from './document.ts';
import {
  BASE64_IMAGE,
  BASE64_SIGNATURE,
  FILE_NAME_KEY,
  isOpaqueField,
  MEDIA_TYPE_KEY,
} from './file-fields.ts';
import { identify } from './identify.ts';
import { type Field, siblingOf, visitStrings } from './strings.ts';

export interface EmbeddedFile extends Field {
  content: Content;
}

export const CONVERTED = '_document';

const DATA_URL = /^data:([^,]{0,200});base64,/;
const NOT_BASE64 = /[^\w+/=\r\n-]/;

/** No file of a known type is shorter, as base64. */
const SHORTEST_FILE = 48;

/** Shorter bytes of no known type may be a key or an id, so they are left as they are. */
const SHORTEST_BLOB = 2000;

/** The files that `value` holds as base64, declared or known by their first bytes. */
export function embeddedFiles(
  value: unknown,
  schema: Schema | undefined,
  schemas: SchemaSource,
): EmbeddedFile[] {
  const files: EmbeddedFile[] = [];
  visitStrings(value, schema, schemas, (field) => {
    const content = contentIn(field);
    if (content) files.push({ ...field, content });
  });
  return files;
}

function contentIn(field: Field): Content | undefined {
  const [prefix = '', label] = field.text.match(DATA_URL) ?? [];
  const base64 = field.text.slice(prefix.length);
  const isKnown = prefix !== '' || (base64.length >= SHORTEST_FILE && BASE64_SIGNATURE.test(base64));
  if (base64 === '' || !(isKnown || isDeclared(field)) || NOT_BASE64.test(base64)) return undefined;

  const bytes = Buffer.from(base64, 'base64');
  const isText = () => isUtf8(bytes) && !/(?![\t\r\n])\p{Cc}/u.test(bytes.toString());
  if (!isKnown && base64.length < SHORTEST_BLOB && !isMarked(field) && !isText()) return undefined;
  return {
    bytes,
    label: label ?? siblingOf(field, MEDIA_TYPE_KEY),
    filename: siblingOf(field, FILE_NAME_KEY),
  };
}

function isDeclared(field: Field): boolean {
  return isMarked(field) || (field.schema?.format === 'byte' && !isOpaqueField(field.key));
}

/** As in `{"content": "…", "encoding": "base64"}`. */
function isMarked(field: Field): boolean {
  return /^(contents?|data|body)$/i.test(field.key) && /^base64$/i.test(siblingOf(field, /encoding$/i) ?? '');
}

/**
 * `value` with a document in place of each of `files` that it has. The key changes, so that no agent writes the
 * text back where base64 belongs.
 */
export async function withDocuments(
  value: unknown,
  files: EmbeddedFile[],
  call: ToolCall,
  show: (document: Document, file: EmbeddedFile) => JsonObject = wholeDocument,
): Promise<unknown> {
  const shown = new Map<string, JsonObject>();
  for (const file of files) {
    if (!shown.has(file.text)) shown.set(file.text, show(await documentOf(file.content, call), file));
  }
  return replaceFiles(value, shown);
}

/** One file that can't be converted doesn't cost the caller the rest of the reply. */
async function documentOf(content: Content, call: ToolCall): Promise<Document> {
  try {
    return await toDocument(
      { kind: 'document', ...(await identify(content, { format: 'unknown' })) },
      {},
      call,
    );
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    return { description: { bytes: content.bytes.length }, sections: [], notes: [messageOf(error)] };
  }
}

export function replaceFiles(value: unknown, shown: Map<string, unknown>): unknown {
  if (typeof value === 'string') return shown.get(value) ?? value;
  if (Array.isArray(value)) return value.map((item) => replaceFiles(item, shown));
  if (!isObject(value)) return value;
  const isFile = (child: unknown): boolean => {
    return Array.isArray(child) ? child.some(isFile) : typeof child === 'string' && shown.has(child);
  };
  const entries = Object.entries(value).map(([key, child]) => {
    return [isFile(child) ? keyBeside(value, key, CONVERTED) : key, replaceFiles(child, shown)];
  });
  return Object.fromEntries(entries);
}

/** What `read_file` calls a file. A reply that is nothing but the file is `.`. */
export function nameOf({ path }: EmbeddedFile): string {
  return path.join('.') || '.';
}

export function isImage({ text }: EmbeddedFile): boolean {
  return BASE64_IMAGE.test(text);
}

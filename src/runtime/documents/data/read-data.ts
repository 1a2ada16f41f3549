import { parseJson } from '../../json.ts';
import type { ReplyFormat, ReplyPlan } from '../../plan/reply.ts';
import { mayBeData } from '../../plan/reply.ts';
import { shapeOf } from '../../schema/flatten.ts';
import { subschemasOf, typeOf } from '../../schema/keywords.ts';
import type { Schema, SchemaSource } from '../../schema/schema.ts';
import type { ToolCall } from '../../tools/tool.ts';
import type { Content } from '../content.ts';
import type { Data, Decoded, RawDocument } from '../decode.ts';
import { type Identified, identify } from '../identify.ts';
import { UnreadableError } from '../limits.ts';
import { formatOf } from '../media-types.ts';
import { runJob } from '../workers/run-job.ts';
import type { ColumnTypes } from './columns.ts';
import { readEvents, readJsonLines } from './lines.ts';

/** Reads whatever is not plain, well-labelled JSON. */
export async function readData(content: Content, plan: ReplyPlan, call: ToolCall): Promise<Decoded> {
  const file = await identify(content, plan);
  if (file.text?.trim() === '') return { kind: 'empty' };
  try {
    const data = file.text && (await parseText(file.text, file, content, plan, call));
    return data || { kind: 'document', ...file, surprise: surpriseOf(file, content, plan) };
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    return { kind: 'document', ...file, problem: error.message };
  }
}

async function parseText(
  text: string,
  { mediaType }: Identified,
  content: Content,
  plan: ReplyPlan,
  call: ToolCall,
): Promise<Data | undefined> {
  const format = formatOf(mediaType);
  const isLabelledJson = formatOf(content.label) === 'json';
  const startsAsJson = /^\s*[[{]/.test(text);

  if (format === 'ndjson' && !text.trimStart().startsWith('[')) return readJsonLines(text, content);
  if (startsAsJson || isLabelledJson || plan.format === 'json') {
    const value = parseJson(text);
    if (value !== undefined) return { kind: 'data', value, format: 'json' };
  }
  if (format === 'ndjson' || startsAsJsonLines(text)) return readJsonLines(text, content);
  if (startsAsJson && isLabelledJson) {
    throw new UnreadableError('The reply is labelled as JSON, but it is cut off or not valid.');
  }
  if (format === 'stream') return readEvents(text, content);
  if (format === 'xml') {
    const schemas = plan.schema ? reachableSchemas(plan.schema, call.schemas) : {};
    return runJob('xml', text, { schema: plan.schema, schemas }, call);
  }
  // One line that wasn't sent as CSV is more likely an error message than a table with no rows.
  if (format === 'csv' && (formatOf(content.label) === 'csv' || /[\r\n]/.test(text.trim()))) {
    const hasHeader = !/header=absent/i.test(content.label ?? '');
    return runJob('csv', text, { hasHeader, types: columnTypes(plan.schema, call.schemas) }, call);
  }
  return undefined;
}

export function readWorksheet(workbook: RawDocument, plan: ReplyPlan, call: ToolCall): Promise<Data> {
  const options = { mediaType: workbook.mediaType, sheet: plan.sheet };
  return runJob('worksheet', workbook.bytes, options, call);
}

function startsAsJsonLines(text: string): boolean {
  const [first = '', second = ''] = text.trimStart().split('\n', 2);
  return first.startsWith('{') && second.startsWith('{') && parseJson(first) !== undefined;
}

function surpriseOf({ mediaType, text }: Identified, content: Content, plan: ReplyPlan): string | undefined {
  const isPage = mediaType === 'text/html';
  const isFile = (format: ReplyFormat) => format === 'document' || format === 'image';
  const lacksFile =
    text && !isFile(formatOf(mediaType)) && [plan.format, formatOf(content.label)].some(isFile);
  const expectsData = plan.format !== 'unknown' && mayBeData(plan.format);
  if (!lacksFile && !(isPage && expectsData)) return undefined;
  const got = `${isPage ? 'an HTML page' : 'text'} in place of ${lacksFile ? 'the file' : 'data'}`;
  return `The API sent ${got}. It may be an error or a login page.`;
}

function columnTypes(schema: Schema | undefined, schemas: SchemaSource): ColumnTypes {
  const shape = shapeOf(schema ?? {}, schemas);
  const { properties = {} } = shape.items ? shapeOf(shape.items, schemas) : shape;
  return Object.entries(properties).map(([name, property]) => [name, typeOf(shapeOf(property, schemas))]);
}

const reachable = new WeakMap<Schema, Record<string, Schema>>();

/** The named schemas that `root` leads to, as plain data that can go to a worker. */
function reachableSchemas(root: Schema, schemas: SchemaSource): Record<string, Schema> {
  const known = reachable.get(root);
  if (known) return known;
  const found = new Map<string, Schema>();
  const pending = [root];
  for (const schema of pending) {
    const { $ref } = schema;
    const target = $ref === undefined || found.has($ref) ? undefined : schemas.get($ref);
    if ($ref !== undefined && target) found.set($ref, target);
    pending.push(...subschemasOf(schema), ...(target ? [target] : []));
  }
  const table = Object.fromEntries(found);
  reachable.set(root, table);
  return table;
}

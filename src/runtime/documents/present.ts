import { ToolError } from '../errors.ts';
import type { Reply } from '../http/types.ts';
import type { OperationPlan } from '../plan/operation.ts';
import type { ReplyPlan } from '../plan/reply.ts';
import { fittedResult } from '../results/fit.ts';
import { TOOL_RUNNERS } from '../tools/kinds.ts';
import type { ToolCall, ToolResult } from '../tools/tool.ts';
import { type JsonObject, lazy } from '../values.ts';
import { type Content, contentOf } from './content.ts';
import { type Data, decodeContent } from './decode.ts';
import { mayHoldFiles } from './file-fields.ts';
import { STREAM_NOTE } from './listening.ts';
import { presentData } from './present-data.ts';
import type { View } from './view.ts';

export { takeView } from './view.ts';

/** One read, and what its caller asked to see. */
export interface Reading {
  operation: OperationPlan;
  view: View;
  /** Arguments for the list or the aggregate shim. */
  rows?: JsonObject;
  call: ToolCall;
}

const documents = lazy(() => import('./present-document.ts'));
const ANY_FILE: ReplyPlan = { format: 'unknown' };

/** The result of a read that is more than short, plain JSON. */
export async function present(reply: Reply, reading: Reading): Promise<ToolResult> {
  const { operation, view, call } = reading;
  const content = contentOf(reply);
  const isAboutFile = view.find || view.pages || view.sheet || view.read_as === 'image' || reading.rows;
  if (!view.read_file && !isAboutFile) return presentContent(content, operation.reply, reply.status, reading);

  const decoded = await decodeContent(content, operation.reply, call);
  const name = view.read_file ?? (decoded.kind === 'data' ? await onlyFileIn(decoded, reading) : undefined);
  if (name === undefined) return presentContent(content, operation.reply, reply.status, reading);
  if (decoded.kind !== 'data')
    throw new ToolError('This reply has no fields. Leave read_file out to read it.');

  const { attachedFile } = await import('./attached.ts');
  const file = await attachedFile(name, { value: decoded.value, url: reply.url, operation }, call);
  return presentContent(file, ANY_FILE, reply.status, { ...reading, view: { ...view, read_file: name } });
}

async function onlyFileIn({ value }: Data, { operation, call }: Reading): Promise<string | undefined> {
  if (!mayHoldFiles(JSON.stringify(value), operation.reply)) return undefined;
  const { embeddedFiles, nameOf } = await import('./embedded.ts');
  const [file, ...others] = embeddedFiles(value, operation.reply.schema, call.schemas);
  return file && others.length === 0 ? nameOf(file) : undefined;
}

async function presentContent(content: Content, plan: ReplyPlan, status: number, reading: Reading) {
  const { view, rows, call } = reading;
  if (rows) return queryRows(content, { ...plan, sheet: view.sheet }, rows, reading);
  if (view.resume?.sequence === 'text') return (await documents()).presentAsSent(content, plan, view, call);

  const decoded = await decodeContent(content, plan, call);
  if (decoded.kind === 'empty') {
    return fittedResult({ status }, call.limits.maxResultChars, {
      notes: content.cutShort ? [STREAM_NOTE] : [],
    });
  }
  if (decoded.kind === 'document') return (await documents()).presentDocument(decoded, content, view, call);
  if (view.read_as === 'raw' && decoded.format !== 'json') {
    return (await documents()).presentAsSent(content, plan, view, call);
  }
  return presentData(decoded, { plan, view, call, cutShort: content.cutShort });
}

/** Runs a shim on the rows of a file that is already here, as if that were a collection of one page. */
async function queryRows(content: Content, plan: ReplyPlan, args: JsonObject, { operation, call }: Reading) {
  const { name, method, path, effect, kinds } = operation;
  const collection = { paging: { style: 'none' as const } };
  const table: OperationPlan = { name, method, path, effect, kinds, reply: plan, collection };
  const url = `file:///${encodeURIComponent(content.filename ?? '')}`;
  const reply = { status: 200, headers: { 'content-type': content.label ?? '' }, url, ...content };
  const run = await TOOL_RUNNERS[args.group_by || args.metrics ? 'aggregate' : 'list']();
  return run(table, args, { ...call, send: async () => reply, preview: () => ({ method, url }) });
}

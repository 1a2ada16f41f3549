import * as z from 'zod';
import { takeAddedArguments } from '../arguments/added.ts';
import { checkApiArguments } from '../arguments/check.ts';
import { parseJsonText } from '../arguments/exact-integer.ts';
import { readableValue } from '../documents/decode.ts';
import { selectReadable } from '../documents/select-readable.ts';
import { messageOf, RequestError, ToolError } from '../errors.ts';
import type { ApiRequest } from '../http/types.ts';
import type { OperationPlan } from '../plan/operation.ts';
import { fieldsOf } from '../query/schema-fields.ts';
import { checkFields } from '../query/select.ts';
import { counted } from '../text.ts';
import { jsonResult, type ToolCall, type ToolRunner } from '../tools/tool.ts';
import { isObject, type JsonObject } from '../values.ts';
import { READ_BATCH_ARGUMENTS, WRITE_BATCH_ARGUMENTS } from './arguments.ts';
import { batchResult, checkBatchSize } from './batch-result.ts';
import type { BatchEntry } from './types.ts';

const PROBLEMS_NAMED = 5;

const readArguments = z.object(READ_BATCH_ARGUMENTS);
const writeArguments = z.object(WRITE_BATCH_ARGUMENTS);

export const runBatch: ToolRunner = async (operation, given, call) => {
  const isRead = operation.effect === 'read';
  const schema = isRead ? readArguments : writeArguments;
  const { added, rest } = takeAddedArguments(schema, given, operation);
  const { each, select = [] } = added;
  checkBatchSize(each.length, isRead, call.limits.maxResultChars);
  const requests = checkedRequests(operation, each, rest, Object.keys(schema.shape), call);

  const checkSelect = (values: unknown[]) =>
    checkFields(select, values, operation.reply.schema, call.schemas);
  // A write can't be run again with a better `select`, so that is checked first where the spec allows.
  if (!isRead && fieldsOf(operation.reply.schema, call.schemas).size > 0) checkSelect([]);

  if ('dry_run' in added && added.dry_run) {
    const previews = requests.map((request): BatchEntry => {
      return { outcome: 'not_attempted', request: { ...call.preview(request), body: request.args.body } };
    });
    return jsonResult(
      batchResult(previews, ['Dry run: every element is valid, and nothing was sent.'], call),
    );
  }

  const entries = await sendAll(requests, isRead, call);
  const withData = entries.filter(({ data }) => data !== undefined);
  const notes: string[] = [];
  try {
    if (withData.length > 0) checkSelect(withData.map(({ data }) => data));
    if (select.length > 0) for (const entry of withData) entry.data = selectReadable(entry.data, select);
  } catch (error) {
    if (isRead) throw error;
    notes.push(`select was not applied. ${messageOf(error)}`);
  }
  return jsonResult(batchResult(entries, notes, call));
};

function checkedRequests(
  operation: OperationPlan,
  each: JsonObject[],
  shared: JsonObject,
  addedNames: string[],
  call: ToolCall,
): ApiRequest[] {
  const requests: ApiRequest[] = [];
  const firstWith = new Map<string, number>();
  for (const [index, own] of each.entries()) {
    try {
      const request = {
        operation,
        args: checkApiArguments(operation, combine(shared, own), call.schemas, addedNames),
      };
      // Some faults, such as a path value that can't be sent, show only when the request is built.
      call.preview(request);
      requests.push(request);
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      if (!firstWith.has(error.message)) firstWith.set(error.message, index);
    }
  }
  if (firstWith.size === 0) return requests;

  const problems = [...firstWith]
    .slice(0, PROBLEMS_NAMED)
    .map(([message, index]) => `each[${index}]: ${message}`);
  const wrong = counted(each.length - requests.length, 'element is', 'elements are');
  throw new ToolError([`Nothing was sent, because ${wrong} not valid.`, ...problems].join('\n'));
}

/** An element's own arguments win, and its body adds to the shared one key by key. */
function combine(shared: JsonObject, own: JsonObject): JsonObject {
  const [sharedBody, ownBody] = [shared.body, own.body].map((body) =>
    typeof body === 'string' ? (parseJsonText(body) ?? body) : body,
  );
  const bothBodies = isObject(sharedBody) && isObject(ownBody);
  const stated = Object.entries(own).filter(([, value]) => value !== null);
  return {
    ...shared,
    ...Object.fromEntries(stated),
    ...(bothBodies && { body: { ...sharedBody, ...ownBody } }),
  };
}

async function sendAll(requests: ApiRequest[], isRead: boolean, call: ToolCall): Promise<BatchEntry[]> {
  const entries = requests.map((): BatchEntry => ({ outcome: 'not_attempted' }));
  // Writes to one item go one after another, so that the last one given is the last one applied.
  const lanes = Map.groupBy(requests.entries(), ([index, request]) =>
    isRead ? index : call.preview(request).url,
  );

  const unclaimed = lanes.values();
  let progress = 0;
  const work = async () => {
    for (const lane of unclaimed) {
      for (const [index, request] of lane) {
        if (call.signal.aborted) return;
        entries[index] = await sendOne(request, call);
        call.report({ progress: ++progress, total: requests.length });
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(call.limits.concurrency, lanes.size) }, work));
  call.signal.throwIfAborted();
  return entries;
}

async function sendOne(request: ApiRequest, call: ToolCall): Promise<BatchEntry> {
  const isRead = request.operation.effect === 'read';
  let status: number | undefined;
  try {
    const reply = await call.send(request);
    status = reply.status;
    if (reply.bytes.length === 0) return { outcome: 'done', status };
    return { outcome: 'done', data: await readableValue(reply, request.operation, call) };
  } catch (error) {
    const message = call.redact(messageOf(error));
    if (status !== undefined) {
      return {
        outcome: isRead ? 'failed' : 'done',
        status,
        error: `The reply could not be read. ${message}`,
      };
    }
    if (error instanceof RequestError)
      return { outcome: error.outcome, status: error.status, error: message };
    return { outcome: isRead ? 'failed' : 'unknown', error: message };
  }
}

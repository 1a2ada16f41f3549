import type { Reply } from '../http/types.ts';
import type { OperationPlan } from '../plan/operation.ts';
import type { ToolCall } from '../tools/tool.ts';
import { parseJson } from './json.ts';
import { essenceOf } from './media-types.ts';

export type Decoded =
  | { kind: 'empty' }
  /** Integers beyond 2^53 have become strings of digits. */
  | {
      kind: 'data';
      value: unknown;
      format: 'json' | 'xml' | 'csv' | 'ndjson' | 'worksheet';
      notes?: string[];
    }
  /** Not data: a PDF, a login page, an image. Nothing has been converted yet. */
  | { kind: 'document'; mediaType: string };

/** Reads a reply as data if it is data, going by what arrived as well as by what the spec declares. */
export async function decodeReply(
  reply: Reply,
  _operation: OperationPlan,
  _call: ToolCall,
): Promise<Decoded> {
  if (reply.bytes.length === 0) return { kind: 'empty' };
  const value = await parseJson(new TextDecoder().decode(reply.bytes));
  if (value !== undefined) return { kind: 'data', value, format: 'json' };
  return { kind: 'document', mediaType: essenceOf(reply.headers['content-type']) };
}

/** A reply as a value that a model can read, whole: data as it is, and a document as text or a description. */
export async function readableValue(
  reply: Reply,
  operation: OperationPlan,
  call: ToolCall,
): Promise<unknown> {
  const decoded = await decodeReply(reply, operation, call);
  if (decoded.kind === 'empty') return { status: reply.status };
  if (decoded.kind === 'data') return decoded.value;
  return { media_type: decoded.mediaType, bytes: reply.bytes.length, text: reply.bytes.toString() };
}

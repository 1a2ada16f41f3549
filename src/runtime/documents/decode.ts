import type { Reply } from '../http/types.ts';
import type { OperationPlan } from '../plan/operation.ts';
import type { ToolCall } from '../tools/tool.ts';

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
  _reply: Reply,
  _operation: OperationPlan,
  _call: ToolCall,
): Promise<Decoded> {
  throw new Error('not built yet');
}

/** A reply as a value that a model can read, whole: data as it is, and a document as text or a description. */
export async function readableValue(
  _reply: Reply,
  _operation: OperationPlan,
  _call: ToolCall,
): Promise<unknown> {
  throw new Error('not built yet');
}

import { withReadableFiles } from '../documents/decode.ts';
import type { ReplyPlan } from '../plan/reply.ts';
import { declaredAt } from '../query/schema-fields.ts';
import type { Schema } from '../schema/schema.ts';
import type { ToolCall } from '../tools/tool.ts';

/** Records with each file that they hold as base64 turned into text. With `paths`, those are their keys. */
export async function withFilesRead(
  records: unknown[],
  { schema, paths }: { schema: Schema | undefined; paths: string[] },
  { files }: ReplyPlan,
  call: ToolCall,
): Promise<unknown[]> {
  const columns = paths.map((path) => [path, declaredAt(schema, path, call.schemas) ?? {}]);
  const items = paths.length > 0 ? { properties: Object.fromEntries(columns) } : schema;
  const readable = await withReadableFiles(records, { schema: { items }, files }, call);
  return Array.isArray(readable) ? readable : records;
}

import { isFileLink, isOpaqueField } from '../runtime/documents/file-fields.ts';
import type { FileForm, ReplyPlan } from '../runtime/plan/reply.ts';
import { shapeOf } from '../runtime/schema/flatten.ts';
import type { Schema, SchemaSource } from '../runtime/schema/schema.ts';

/** An item, its attachments, and an envelope around both. Deeper down, nearly every large schema has a file. */
const DEPTH = 3;

const known = new WeakMap<Schema, FileForm[]>();

/** A reply with the ways in which its data may hold a file or point to one. */
export function withFileForms(reply: ReplyPlan, schemas: SchemaSource): ReplyPlan {
  const { format, schema } = reply;
  const files = schema && (format === 'json' || format === 'xml') ? filesIn(schema, schemas) : [];
  return files.length > 0 ? { ...reply, files } : reply;
}

function filesIn(schema: Schema, schemas: SchemaSource): FileForm[] {
  const shape = shapeOf(schema, schemas);
  return known.getOrInsertComputed(shape, () => {
    const found = new Set<FileForm>(shape.format === 'byte' ? ['base64'] : []);
    collect(shape, '', DEPTH, schemas, found);
    return [...found].sort();
  });
}

const MAY_LEAD_TO_FILE =
  /attach|file|document|asset|content|upload|download|report|data|result|item|value|body|payload/i;

function collect(
  shape: Schema,
  key: string,
  depth: number,
  schemas: SchemaSource,
  found: Set<FileForm>,
): void {
  const { properties = {} } = shape.items ? shapeOf(shape.items, schemas) : shape;
  const holder = { key, fields: properties };
  if ('encoding' in properties && 'content' in properties) found.add('base64');
  for (const name in properties) {
    const property = properties[name] ?? {};
    // Following every reference would load most of a large API's schemas.
    const inner = MAY_LEAD_TO_FILE.test(name) ? shapeOf(property, schemas) : property;
    if ((inner.items ?? inner).format === 'byte' && !isOpaqueField(name)) found.add('base64');
    else if (inner.items || inner.properties) {
      if (depth > 1 && MAY_LEAD_TO_FILE.test(name)) collect(inner, name, depth - 1, schemas, found);
    } else if (isFileLink(name, holder)) found.add('url');
  }
}

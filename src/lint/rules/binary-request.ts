import { shapeOf } from '../../runtime/schema/flatten.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import type { Rule } from '../rule.ts';
import { quoted, quotedList } from '../wording.ts';

function isFile(schema: Schema, schemas: SchemaSource): boolean {
  const shape = shapeOf(schema, schemas);
  return (shape.items ? shapeOf(shape.items, schemas) : shape).format === 'binary';
}

export const binaryRequest: Rule = {
  id: 'binary-request',
  severity: 'warning',
  category: 'payloads',
  title: 'A request takes a file',
  why: "A tool's arguments are JSON, so an agent has no way to send raw bytes.",
  fix: 'Also accept JSON, with the content as text or as a URL to fetch.',
  when: 'The request body is raw bytes, or a multipart form with a file, and no JSON body is offered beside it.',
  shim: {
    tool: 'own',
    does: 'takes a file as `{filename, text}` or `{filename, base64}`',
    caveat: 'The agent still writes out the whole content, so this suits small files.',
  },
  examples: {
    failing: `
      paths:
        /notes:
          post:
            requestBody:
              content:
                multipart/form-data:
                  schema: {properties: {file: {type: string, format: binary}}}
            responses: {204: {description: Stored}}`,
    passing: `
      paths:
        /notes:
          post:
            requestBody:
              content:
                application/json:
                  schema: {properties: {text: {type: string}}}
            responses: {204: {description: Stored}}`,
  },
  checkOperation({ body }, { facts }) {
    if (body?.format === 'binary') return { message: `Takes only raw bytes (${quoted(body.mediaType)}).` };
    if (body?.format !== 'multipart') return undefined;
    const { schemas } = facts.api;
    const parts = Object.entries(shapeOf(body.schema, schemas).properties ?? {});
    const files = parts.filter(([, schema]) => isFile(schema, schemas)).map(([name]) => name);
    return files.length > 0 ? { message: `Takes a file upload in ${quotedList(files)}.` } : undefined;
  },
};

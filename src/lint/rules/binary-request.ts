import type { Operation } from '../../model/api.ts';
import { takesFiles } from '../../runtime/arguments/files.ts';
import { isJsonType } from '../../runtime/http/media-types.ts';
import { shapeOf } from '../../runtime/schema/flatten.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import type { Rule } from '../rule.ts';
import { quoted, quotedList } from '../wording.ts';

function fileParts(schema: Schema, schemas: SchemaSource): string[] {
  const parts = Object.entries(shapeOf(schema, schemas).properties ?? {});
  return parts.filter(([, part]) => takesFiles(part, schemas)).map(([name]) => name);
}

/** Specs also repeat a form's schema, file and all, under the JSON media type. That is no other way in. */
function takesJsonInstead({ requestBody }: Operation, schemas: SchemaSource): boolean {
  return (requestBody?.contents ?? []).some(({ mediaType, schema = {} }) => {
    return (
      isJsonType(mediaType) && shapeOf(schema, schemas).properties && fileParts(schema, schemas).length === 0
    );
  });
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
  checkOperation({ operation, body }, { facts }) {
    const { schemas } = facts.api;
    if (!body || takesJsonInstead(operation, schemas)) return undefined;
    if (body.format === 'binary') return { message: `Takes only raw bytes (${quoted(body.mediaType)}).` };
    const files = body.format === 'multipart' ? fileParts(body.schema, schemas) : [];
    return files.length > 0 ? { message: `Takes a file upload in ${quotedList(files)}.` } : undefined;
  },
};

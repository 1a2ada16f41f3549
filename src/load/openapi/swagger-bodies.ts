// Swagger 2.0 describes bodies with parameters and a response's `schema`, and lists media types apart from both.

import type { OpenAPIV2 } from 'openapi-types';
import type { Content, RequestBody } from '../../model/api.ts';
import { childLocation } from '../../model/location.ts';
import { FORM, MULTIPART, UNKNOWN_BYTES } from '../../runtime/http/media-types.ts';
import type { PartEncoding } from '../../runtime/plan/request.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import type { Located } from '../refs/spec-files.ts';
import type { Context, RawOperation } from './context.ts';
import { flagOf, objectOf, stringOf, stringsOf, type Unchecked } from './fields.ts';
import { type Declared, schemaOf, serialisationOf } from './parameters.ts';

export function mediaTypesOf(
  operation: RawOperation,
  key: 'consumes' | 'produces',
  context: Context,
): string[] {
  return stringsOf(operation[key] ?? context.root.value[key]);
}

export function bodyFromParameters(
  declared: Declared[],
  operation: RawOperation,
  context: Context,
): RequestBody | undefined {
  const body = declared.find(({ place }) => place === 'body');
  const fields = declared.filter(({ place }) => place === 'formData');
  const [first] = fields;
  if (!first) return body && wholeBody(body, mediaTypesOf(operation, 'consumes', context), context);
  if (body) {
    const message = 'An operation has either a body parameter or form fields. The form fields are used.';
    context.diagnostics.warn(body.location, message);
  }
  const contents = formContents(fields, mediaTypesOf(operation, 'consumes', context), context);
  return { required: fields.some(({ value }) => flagOf(value.required)), contents, location: first.location };
}

function wholeBody(body: Declared, consumes: string[], context: Context): RequestBody {
  const schema = context.schemas.read(schemaOf(body));
  return {
    description: stringOf(body.value.description),
    required: flagOf(body.value.required) ?? false,
    contents: orDefault(consumes, schema).map((mediaType) => ({ mediaType, schema })),
    location: body.location,
  };
}

function formContents(fields: Declared[], consumes: string[], context: Context): Content[] {
  const properties = new Map<string, Schema>();
  const encodings = new Map<string, PartEncoding>();
  for (const field of fields) {
    const description = stringOf(field.value.description);
    const property = { ...context.schemas.read(schemaOf(field)), ...(description && { description }) };
    properties.set(field.name, property);
    const serialisation = serialisationOf(field, 'query', context);
    if (serialisation.style && !isFile(property)) encodings.set(field.name, serialisation);
  }
  const required = fields.filter(({ value }) => flagOf(value.required)).map(({ name }) => name);
  const schema: Schema = { type: 'object', properties: Object.fromEntries(properties) };
  if (required.length > 0) schema.required = required;
  const encoding = encodings.size > 0 ? Object.fromEntries(encodings) : undefined;

  const possible = [...properties.values()].some(isFile) ? [MULTIPART] : [FORM, MULTIPART];
  const listed = consumes.filter((type) => possible.some((form) => type.toLowerCase().startsWith(form)));
  const mediaTypes = listed.length > 0 ? listed : possible.slice(0, 1);
  return mediaTypes.map((mediaType) => ({ mediaType, schema, ...(encoding && { encoding }) }));
}

export function responseContents(
  { value, location }: Located<Unchecked<OpenAPIV2.ResponseObject>>,
  produces: string[],
  context: Context,
): Content[] {
  const examples = objectOf(value.examples);
  const written = { value: value.schema, location: childLocation(location, 'schema') };
  const schema = value.schema === undefined ? undefined : context.schemas.read(written);
  const listed = produces.length > 0 ? produces : Object.keys(examples);
  return (schema ? orDefault(listed, schema) : listed).map((mediaType) => {
    const example = examples[mediaType] ?? objectOf(value.schema).example;
    return { mediaType, ...(schema && { schema }), ...(example !== undefined && { example }) };
  });
}

function orDefault(mediaTypes: string[], schema: Schema): string[] {
  if (mediaTypes.length > 0) return mediaTypes;
  return [schema.format === 'binary' ? UNKNOWN_BYTES : 'application/json'];
}

function isFile(schema: Schema): boolean {
  return (schema.items ?? schema).format === 'binary';
}

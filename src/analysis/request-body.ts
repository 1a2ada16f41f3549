import type { Api, Content, Operation } from '../model/api.ts';
import { takesFiles } from '../runtime/arguments/files.ts';
import { essenceOf, FORM, isJsonType, MULTIPART, UNKNOWN_BYTES } from '../runtime/http/media-types.ts';
import type { BodyPlan } from '../runtime/plan/request.ts';
import { flatten, shapeOf } from '../runtime/schema/flatten.ts';
import { typeOf } from '../runtime/schema/keywords.ts';
import type { Schema, SchemaSource } from '../runtime/schema/schema.ts';

import { credentialField } from './credential-parameters.ts';

const PREFERENCE: BodyPlan['format'][] = ['json', 'form', 'multipart', 'xml', 'text', 'binary'];
const TEXT_TYPE =
  /^text\/|\/text$|[/+](x-)?(yaml|ndjson|jsonl|graphql|sql|sparql-query|javascript|jwt|toml)$/;
const FILE: Schema = { type: 'string', format: 'binary' };

/** Of the media types that an operation takes, the one that carries an agent's JSON most faithfully. */
export function chooseBody(operation: Operation, api: Api): BodyPlan | undefined {
  const { requestBody } = operation;
  const { schemas } = api;
  if (!requestBody) return undefined;
  const plans = requestBody.contents.map((content) => planOf(content, schemas));
  const [best] = plans.length > 1 ? plans.sort((a, b) => rank(a, schemas) - rank(b, schemas)) : plans;
  if (!best) return undefined;
  if (requestBody.description) best.description = requestBody.description;
  if (requestBody.required) best.required = true;
  const credential = credentialField(operation, api);
  return credential === undefined ? best : withoutField(best, credential, schemas);
}

/** The key makes a body go out, so the caller has to give whatever else it requires. */
function withoutField(plan: BodyPlan, name: string, schemas: SchemaSource): BodyPlan {
  const shape = shapeOf(plan.schema, schemas);
  const properties = Object.entries(shape.properties ?? {}).filter(([key]) => key !== name);
  const required = shape.required?.filter((key) => key !== name) ?? [];
  const schema = { ...shape, properties: Object.fromEntries(properties), required };
  return { ...plan, schema, required: required.length > 0 || undefined };
}

function rank({ format, mediaType, schema }: BodyPlan, schemas: SchemaSource): number {
  // Only multipart can carry a file beside other fields.
  if (format === 'multipart' && holdsFiles(schema, schemas)) return -1;
  const saysNothing = Object.keys(flatten(schema, schemas)).length === 0;
  const isDialect = format === 'json' && essenceOf(mediaType) !== 'application/json';
  return PREFERENCE.indexOf(format) + (isDialect ? 0.5 : 0) + (saysNothing ? 4 : 0);
}

function holdsFiles(schema: Schema, schemas: SchemaSource): boolean {
  return Object.values(shapeOf(schema, schemas).properties ?? {}).some((field) => takesFiles(field, schemas));
}

function planOf(content: Content, schemas: SchemaSource): BodyPlan {
  const { mediaType, schema = {} } = content;
  const essence = essenceOf(mediaType);
  const shape = shapeOf(schema, schemas);
  const type = typeOf(shape);
  const isStructured = type === 'object' || type === 'array';
  const isXml = /[/+]xml$/.test(essence);
  const concrete = (fallback: string) => (/^[^*]+\/[^*]+$/.test(essence) ? mediaType : fallback);
  const file: BodyPlan = { format: 'binary', mediaType, schema: { ...FILE, ...describedAs(shape) } };

  if (essence.startsWith('multipart/')) return formPlanOf(content, schemas);
  // No server reads a form under a misspelled media type, such as `application/form-data`.
  if (essence.endsWith('form-data')) return formPlanOf({ ...content, mediaType: MULTIPART }, schemas);
  if (shape.format === 'binary') return file;
  if (essence.endsWith('urlencoded')) {
    return formPlanOf(essence === FORM ? content : { ...content, mediaType: FORM }, schemas);
  }
  if (isXml && isStructured) return { format: 'xml', mediaType: concrete('application/xml'), schema };
  // Whatever its media type is called, a body that the spec describes field by field is JSON.
  const hasFields = Boolean(shape.properties ?? shape.items) && !/^(image|audio|video)\/|csv$/.test(essence);
  if (isJsonType(essence) || hasFields || /^(\*|application)\/\*$|^[^/]*$/.test(essence)) {
    return { format: 'json', mediaType: concrete('application/json'), schema };
  }
  // Generators call a raw byte array `byte` too, but only under the media type for any bytes.
  const isBase64 = shape.format === 'byte' && essence !== UNKNOWN_BYTES;
  if (!TEXT_TYPE.test(essence) && !isXml && !isBase64) return file;
  const text: Schema = type && !isStructured ? schema : { type: 'string', ...describedAs(shape) };
  return { format: 'text', mediaType: concrete('text/plain'), schema: text };
}

function formPlanOf({ mediaType, schema = {}, encoding }: Content, schemas: SchemaSource): BodyPlan {
  const shape = shapeOf(schema, schemas);
  const type = typeOf(shape);
  const isForm = essenceOf(mediaType) === FORM;
  if (isForm && type && type !== 'object') return { format: 'text', mediaType, schema };

  let fields: Schema = type ? schema : { ...schema, type: 'object' };
  // A multipart body is made of named parts, even where the spec names none.
  if (takesFiles(schema, schemas))
    fields = { type: 'object', properties: { file: schema }, required: ['file'] };
  else if (type && type !== 'object') fields = { type: 'object', ...describedAs(shape) };
  return {
    format: isForm ? 'form' : 'multipart',
    mediaType: mediaType.includes('*') ? MULTIPART : mediaType,
    schema: fields,
    ...(encoding && { encoding }),
  };
}

function describedAs({ description }: Schema): Schema {
  return description ? { description } : {};
}

import type { Api, Content, Operation } from '../model/api.ts';
import { essenceOf, isJsonType } from '../runtime/http/media-types.ts';
import type { BodyPlan } from '../runtime/plan/request.ts';
import { alternatives, flatten, shapeOf, typeOf } from '../runtime/schema/flatten.ts';
import type { Schema, SchemaSource } from '../runtime/schema/schema.ts';

const PREFERENCE: BodyPlan['format'][] = ['json', 'form', 'multipart', 'xml', 'text', 'binary'];
const TEXT_TYPE = /^text\/|[/+](x-)?(yaml|ndjson|jsonl|graphql|sql|sparql-query|javascript|jwt|toml)$/;
const FORM = 'application/x-www-form-urlencoded';
const FILE: Schema = { type: 'string', format: 'binary' };

/** Of the media types that an operation takes, the one that carries an agent's JSON most faithfully. */
export function chooseBody({ requestBody }: Operation, { schemas }: Api): BodyPlan | undefined {
  if (!requestBody) return undefined;
  const plans = requestBody.contents.map((content) => planOf(content, schemas));
  const [best] = plans.length > 1 ? plans.sort((a, b) => rank(a, schemas) - rank(b, schemas)) : plans;
  if (best && requestBody.description) best.description = requestBody.description;
  if (best && requestBody.required) best.required = true;
  return best;
}

function rank({ format, mediaType, schema }: BodyPlan, schemas: SchemaSource): number {
  // Only multipart can carry a file beside other fields.
  if (format === 'multipart' && holdsFiles(schema, schemas)) return -1;
  const saysNothing = Object.keys(flatten(schema, schemas)).length === 0;
  const isDialect = format === 'json' && essenceOf(mediaType) !== 'application/json';
  return PREFERENCE.indexOf(format) + (isDialect ? 0.5 : 0) + (saysNothing ? 4 : 0);
}

function isFile(schema: Schema, schemas: SchemaSource): boolean {
  return alternatives(schema, schemas).some(({ format, items }) => {
    return format === 'binary' || (items !== undefined && flatten(items, schemas).format === 'binary');
  });
}

function holdsFiles(schema: Schema, schemas: SchemaSource): boolean {
  return Object.values(shapeOf(schema, schemas).properties ?? {}).some((field) => isFile(field, schemas));
}

function planOf({ mediaType, schema = {}, encoding }: Content, schemas: SchemaSource): BodyPlan {
  const essence = essenceOf(mediaType);
  const shape = shapeOf(schema, schemas);
  const type = typeOf(shape);
  const isStructured = type === 'object' || type === 'array';
  const isWildcard = essence.includes('*') || !essence.includes('/');
  const concrete = (fallback: string) => (isWildcard ? fallback : mediaType);
  const file: BodyPlan = { format: 'binary', mediaType, schema: { ...FILE, ...describedAs(shape) } };

  if (shape.format === 'binary') return file;
  if (essence === FORM || essence.startsWith('multipart/')) {
    if (type && type !== 'object') return essence === FORM ? { format: 'text', mediaType, schema } : file;
    const fields = {
      schema: type ? schema : { ...schema, type: 'object' as const },
      ...(encoding && { encoding }),
    };
    if (essence !== FORM)
      return { format: 'multipart', mediaType: concrete('multipart/form-data'), ...fields };
    if (holdsFiles(schema, schemas))
      return { format: 'multipart', mediaType: 'multipart/form-data', ...fields };
    return { format: 'form', mediaType, ...fields };
  }
  if (isJsonType(essence) || /^(\*|application)\/\*$/.test(essence) || !essence.includes('/')) {
    return { format: 'json', mediaType: concrete('application/json'), schema };
  }
  if (/[/+]xml$/.test(essence) && isStructured) {
    return { format: 'xml', mediaType: concrete('application/xml'), schema };
  }
  if (isStructured && (shape.properties || shape.items) && !/^(image|audio|video)\/|csv$/.test(essence)) {
    return { format: 'json', mediaType: concrete('application/json'), schema };
  }
  if (!TEXT_TYPE.test(essence) && !/[/+]xml$/.test(essence)) return file;
  const text: Schema = type && !isStructured ? schema : { type: 'string', ...describedAs(shape) };
  return { format: 'text', mediaType: concrete('text/plain'), schema: text };
}

function describedAs({ description }: Schema): Schema {
  return description ? { description } : {};
}

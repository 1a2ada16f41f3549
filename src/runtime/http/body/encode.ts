import { integerFrom } from '../../arguments/exact-integer.ts';
import { bytesOfFile, isFileArgument, takesFiles } from '../../arguments/files.ts';
import type { BodyPlan } from '../../plan/request.ts';
import { shapeOf } from '../../schema/flatten.ts';
import { typeOf } from '../../schema/keywords.ts';
import type { Schema, SchemaSource } from '../../schema/schema.ts';
import { isObject, type JsonObject, valueAt } from '../../values.ts';
import { essenceOf, isJsonLinesType, isJsonType } from '../media-types.ts';
import { percentEncode } from '../percent-encoding.ts';
import { isRecord, joinPairs, pairsOf, textOf } from '../styles.ts';
import type { ApiRequest } from '../types.ts';
import { toJson } from './json.ts';

export interface EncodedBody {
  bytes: Buffer;
  contentType: string;
}

const UNDECLARED: BodyPlan = { format: 'json', mediaType: 'application/json', schema: {} };

/** A request's body, with the values that shims and the config set. */
export async function encodeBody(
  request: ApiRequest,
  schemas: SchemaSource,
): Promise<EncodedBody | undefined> {
  const plan = request.operation.body ?? UNDECLARED;
  const value = completeBody(request, plan, schemas);
  if (value === undefined) return undefined;
  const { format, mediaType } = plan;

  if (isObject(value) && (format === 'multipart' || (format === 'form' && holdsFile(value, plan, schemas)))) {
    return (await import('./multipart.ts')).encodeMultipart(value, plan, schemas);
  }
  if (format === 'binary' && isFileArgument(value)) {
    const { mediaTypeOfFile } = await import('./file-types.ts');
    return { bytes: bytesOfFile(value), contentType: mediaTypeOfFile(value, mediaType) };
  }
  const isXml = format === 'xml' && typeof value !== 'string';
  const text = isXml
    ? (await import('./xml.ts')).encodeXml(value, plan.schema, schemas)
    : textBody(value, plan);
  // Older servers read text that names no charset as Latin-1.
  const needsCharset = /^text\/[^;]+$/.test(mediaType) && /\P{ASCII}/u.test(text);
  return { bytes: Buffer.from(text), contentType: needsCharset ? `${mediaType}; charset=utf-8` : mediaType };
}

/** Some specs give a form a file field, which only multipart can carry. */
function holdsFile(fields: JsonObject, { schema }: BodyPlan, schemas: SchemaSource): boolean {
  return Object.entries(fields).some(([name, field]) => {
    return (
      [field].flat().some(isFileArgument) &&
      takesFiles(shapeOf(schema, schemas).properties?.[name] ?? {}, schemas)
    );
  });
}

/** Whether a Content-Type parameter's value may stand for the body's own: only if it doesn't mislabel it. */
export function refines(stated: string, { format, mediaType }: BodyPlan = UNDECLARED): boolean {
  if (stated === mediaType || !/^[\w.+-]+\/[\w.+-]+ *(;|$)/.test(stated)) return false;
  if (format === 'json') return isJsonType(stated);
  return format === 'xml' ? essenceOf(stated).endsWith('xml') : format === 'text' || format === 'binary';
}

function textBody(value: unknown, { format, mediaType, encoding }: BodyPlan): string {
  if (format === 'json') {
    const isLines = Array.isArray(value) && isJsonLinesType(mediaType);
    return isLines ? value.map((row) => `${toJson(row)}\n`).join('') : toJson(value);
  }
  if (format !== 'form' || !isObject(value)) return textOf(value);

  const fields = Object.entries(value).filter(([, field]) => field !== null && field !== undefined);
  const pairs = fields.flatMap(([name, field]) => {
    const { style, explode, contentType } =
      (encoding && Object.hasOwn(encoding, name) && encoding[name]) || {};
    const isStyled = style !== undefined || explode !== undefined;
    if (isStyled) return pairsOf({ name, style, explode }, field, percentEncode);
    const isWhole = contentType !== undefined && typeof field === 'object' && /json/i.test(contentType);
    if (isWhole) return pairsOf({ name, mediaType: 'application/json' }, field, percentEncode);
    // Spread into the form, an object's keys would lose the field that they belong to.
    return pairsOf({ name, style: isObject(field) ? 'deepObject' : 'form' }, field, percentEncode);
  });
  return joinPairs(pairs);
}

function completeBody({ args, inputs = [] }: ApiRequest, plan: BodyPlan, schemas: SchemaSource): unknown {
  let body = args.body;
  for (const { input, value } of inputs) {
    if (input.in === 'body') body = withValue(body, input.path, value, plan.schema, schemas);
  }
  const { fixed, schema } = plan;
  if (!fixed) return body;
  const withFixed = (record: unknown, shape: Schema): unknown => {
    if (Array.isArray(record))
      return record.map((item) => withFixed(item, shapeOf(shape, schemas).items ?? {}));
    if (!isRecord(record)) return record;
    const fields = Object.entries(fixed);
    return fields.reduce<unknown>(
      (own, [key, value]) => withValue(own, [key], value, shape, schemas),
      record,
    );
  };
  const isList = typeOf(shapeOf(schema, schemas)) === 'array';
  return withFixed(isList ? body : (body ?? {}), schema);
}

/** A copy of `root` with `value` at `path`, as an integer if it is digits where the schema says integer. */
function withValue(
  root: unknown,
  path: string[],
  value: unknown,
  schema: Schema,
  schemas: SchemaSource,
): unknown {
  const shape = shapeOf(schema, schemas);
  const [key, ...rest] = path;
  if (key === undefined) {
    return typeof value === 'string' && typeOf(shape) === 'integer' ? (integerFrom(value) ?? value) : value;
  }
  const inner = withValue(valueAt(root, [key]), rest, value, shape.properties?.[key] ?? {}, schemas);
  return { ...(isObject(root) && root), [key]: inner };
}

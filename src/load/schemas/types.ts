import { childLocation } from '../../model/location.ts';
import type { Schema, SchemaType } from '../../runtime/schema/schema.ts';
import { clip } from '../../runtime/text.ts';
import type { JsonObject } from '../../runtime/values.ts';
import { listOf, stringOf } from '../openapi/fields.ts';
import type { WrittenSchema } from './scope.ts';

const TYPES = new Set<unknown>(['object', 'array', 'string', 'integer', 'number', 'boolean', 'null']);

/** What authors write for a type, from their own language or from `format`. */
const TYPE_NAMES: [RegExp, SchemaType, format?: string][] = [
  [/^(file|binary)$/, 'string', 'binary'],
  [/^(date-?time|timestamp)$/, 'string'],
  [/^date$/, 'string', 'date'],
  [/^(string|str|text|char|uuid|guid|uri|url|email|password)$/, 'string'],
  [/^(long|u?int64)$/, 'integer', 'int64'],
  [/^(integer|u?int\d*|short)$/, 'integer'],
  [/^(number|float\d*|double|decimal|numeric)$/, 'number'],
  [/^bool(ean)?$/, 'boolean'],
  [/^(array|list)$/, 'array'],
  [/^(object|dict|dictionary|map|hash)$/, 'object'],
  [/^null$/, 'null'],
];

const FORMAT_NAMES = new Map([
  ['base64', 'byte'],
  ['file', 'binary'],
]);

function isType(name: unknown): name is SchemaType {
  return TYPES.has(name);
}

/** The schema that a bare word stands for, as in `items: string`. */
export function namedType(name: unknown): Schema | undefined {
  if (typeof name !== 'string') return undefined;
  const [, type, format] = TYPE_NAMES.find(([names]) => names.test(name.trim().toLowerCase())) ?? [];
  return type && { type, ...(format && { format }) };
}

export function addType(schema: Schema, { raw, location, scope }: WrittenSchema): void {
  if (isType(raw.type)) {
    schema.type = raw.type;
    return;
  }
  const types = listOf(raw.type).map((written) => {
    // An unquoted `null` in YAML is no string.
    const name = typeof written === 'string' ? written : JSON.stringify(written);
    if (isType(name)) return name;
    const { type, format } = namedType(name) ?? {};
    if (format) schema.format = format;
    if (name !== 'file') {
      const outcome = type ? `It is taken as ${type}.` : 'Any value is accepted.';
      scope.diagnostics.warn(
        childLocation(location, 'type'),
        `"${clip(name, 40)}" is not a type. ${outcome}`,
      );
    }
    return type;
  });
  if (types.length === 0 || !types.every(isType)) return;
  const distinct = [...new Set(types)];
  schema.type = distinct.length > 1 ? distinct : distinct[0];
}

export function addFormat(schema: Schema, { raw }: WrittenSchema): void {
  const format = formatOf(raw);
  if (format === undefined || schema.format === 'binary') return;
  schema.format = format;
  if (format === 'binary' && schema.$ref === undefined) schema.type ??= 'string';
}

function formatOf(raw: JsonObject): string | undefined {
  if (raw.contentEncoding === 'base64') return 'byte';
  const format = stringOf(raw.format);
  if (format) return FORMAT_NAMES.get(format) ?? format;
  return raw.contentEncoding === 'binary' || isRawContent(raw) ? 'binary' : undefined;
}

/** OpenAPI 3.1 describes a file by its media type alone. A string that holds some kind of text stays a string. */
function isRawContent({ type, properties, contentEncoding, contentMediaType }: JsonObject): boolean {
  if (typeof contentMediaType !== 'string' || contentEncoding !== undefined) return false;
  if (type === undefined) return properties === undefined;
  return listOf(type).includes('string') && !/^text\/|json|xml|yaml|jwt|urlencoded/i.test(contentMediaType);
}

export function withNull(type: SchemaType | SchemaType[]): SchemaType | SchemaType[] {
  if (!Array.isArray(type)) return type === 'null' ? type : [type, 'null'];
  return type.includes('null') ? type : [...type, 'null'];
}

/** What OpenAPI 3.0's `nullable` and Swagger's `x-nullable` mean. It may change `schema`. */
export function allowingNull(schema: Schema): Schema {
  if (schema.$ref !== undefined || schema.allOf || schema.const !== undefined) {
    const { default: value, ...rest } = schema;
    return { anyOf: [rest, { type: 'null' }], ...(value !== undefined && { default: value }) };
  }
  if (schema.type) schema.type = withNull(schema.type);
  if (schema.enum && !schema.enum.includes(null)) schema.enum.push(null);
  if (schema.anyOf && !schema.anyOf.some(({ type }) => type === 'null')) schema.anyOf.push({ type: 'null' });
  return schema;
}

/**
 * Converters write `nullable` as `type: null` beside a union or among the parts of an `allOf`, where it would
 * leave no other value. This removes it, and says whether it was there.
 */
export function takeStrayNull(schema: Schema): boolean {
  if (!schema.allOf && !schema.anyOf) return false;
  const parts = [schema, ...(schema.allOf ?? [])];
  const strays =
    parts.length > 2 || schema.anyOf || schema.type ? parts.filter(({ type }) => type === 'null') : [];
  for (const stray of strays) delete stray.type;
  return strays.length > 0;
}

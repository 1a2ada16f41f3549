import { childLocation, type Location } from '../../model/diagnostic.ts';
import type { Schema, SchemaType } from '../../runtime/schema/schema.ts';
import { isObject, type JsonObject } from '../../runtime/values.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { flagOf, listOf, stringOf } from '../openapi/fields.ts';
import { textAt } from '../text/spelling.ts';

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

export function addType(schema: Schema, raw: JsonObject, location: Location, diagnostics: Diagnostics): void {
  if (isType(raw.type)) schema.type = raw.type;
  else if (raw.type !== undefined && raw.type !== null) addOtherType(schema, raw.type, location, diagnostics);

  const format = formatOf(raw);
  if (format === undefined || schema.format === 'binary') return;
  schema.format = format;
  if (format === 'binary' && raw.$ref === undefined) schema.type ??= 'string';
}

function addOtherType(schema: Schema, written: unknown, location: Location, diagnostics: Diagnostics): void {
  const types = listOf(written).map((each) => {
    // An unquoted `null` in YAML is no string.
    const name = each === null || typeof each === 'string' ? String(each) : JSON.stringify(each);
    if (isType(name)) return name;
    const [, type, format] = TYPE_NAMES.find(([names]) => names.test(name.trim().toLowerCase())) ?? [];
    if (format) schema.format = format;
    if (name !== 'file') {
      const outcome = type ? `It is taken as ${type}.` : 'Any value is accepted.';
      diagnostics.warn(childLocation(location, 'type'), `"${name}" is not a type. ${outcome}`);
    }
    return type;
  });
  if (types.length === 0 || !types.every(isType)) return;
  const distinct = [...new Set(types)];
  schema.type = distinct.length > 1 ? distinct : distinct[0];
}

function formatOf(raw: JsonObject): string | undefined {
  if (raw.contentEncoding !== undefined) {
    if (raw.contentEncoding === 'base64') return 'byte';
    if (raw.contentEncoding === 'binary') return 'binary';
  } else if (typeof raw.contentMediaType === 'string' && raw.format === undefined) {
    // A string that holds text of some media type is still a string. Without a type it is a file's raw bytes.
    const isText = /^text\/|json|xml|yaml|jwt|urlencoded/i.test(raw.contentMediaType);
    if (
      raw.type === undefined ? raw.properties === undefined : !isText && listOf(raw.type).includes('string')
    )
      return 'binary';
  }
  const format = stringOf(raw.format);
  return format && (FORMAT_NAMES.get(format) ?? format);
}

/** Adds `enum`, `const` and `default`, as values of the schema's type. */
export function addValues(
  schema: Schema,
  raw: JsonObject,
  location: Location,
  diagnostics: Diagnostics,
): void {
  if (Array.isArray(raw.enum) && raw.enum.length > 0)
    addEnum(schema, raw.enum, childLocation(location, 'enum'), diagnostics);
  if (raw.const !== undefined) schema.const = valueFor(schema, raw, 'const') ?? raw.const;
  if (raw.default === undefined) return;
  const value = valueFor(schema, raw, 'default');
  if (value !== undefined) schema.default = value;
}

function addEnum(schema: Schema, written: unknown[], location: Location, diagnostics: Diagnostics): void {
  if (schema.type === 'array' && !written.some(Array.isArray)) {
    diagnostics.warn(location, 'The enum of an array lists single values. It is applied to the items.');
    schema.items = { ...schema.items };
    if (!schema.items.enum) addEnum(schema.items, written, location, diagnostics);
    return;
  }
  const values = written.map((value, index) => (value === null ? null : valueFor(schema, written, index)));
  if (values.includes(undefined)) {
    diagnostics.warn(
      location,
      `The enum has values that are not of type ${schema.type}, so it is not checked.`,
    );
    // Either the type or the values are wrong, and the values may be only labels for the real ones.
    delete schema.type;
    return;
  }
  schema.enum = [...new Set(values)];
  if (values.includes(null) && schema.type) schema.type = withNull(schema.type);
}

/** A value in the schema's type, such as `"1"` for a string's unquoted `1`. Nothing if it has no such form. */
function valueFor<Holder extends object>(schema: Schema, holder: Holder, key: keyof Holder): unknown {
  const value = holder[key];
  const types = listOf(schema.type);
  if (types.length === 0 || types.some((type) => hasType(value, type))) return value;
  const text = textAt(holder, key);
  if (text === undefined) return undefined;
  if (types.includes('string')) return text;
  if (types.includes('boolean')) return flagOf(text);
  if (types.includes('array')) return arrayFor(schema, text, holder, key);
  const number = /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  if (!types.some((type) => hasType(number, type))) return undefined;
  return Number.isInteger(number) && !Number.isSafeInteger(number) ? text : number;
}

function arrayFor<Holder extends object>(
  schema: Schema,
  text: string,
  holder: Holder,
  key: keyof Holder,
): unknown {
  const item = text === '' || /[[,]/.test(text) ? undefined : valueFor(schema.items ?? {}, holder, key);
  return item === undefined ? undefined : [item];
}

function hasType(value: unknown, type: unknown): boolean {
  if (type === 'integer') return Number.isInteger(value);
  if (type === 'array') return Array.isArray(value);
  if (type === 'object') return isObject(value);
  return type === 'null' ? value === null : typeof value === type;
}

function withNull(type: SchemaType | SchemaType[]): SchemaType | SchemaType[] {
  const types = [type].flat();
  return types.includes('null') ? type : [...types, 'null'];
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

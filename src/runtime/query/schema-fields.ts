import { alternatives, shapeOf } from '../schema/flatten.ts';
import { typeOf } from '../schema/keywords.ts';
import type { Schema, SchemaSource } from '../schema/schema.ts';
import type { LengthMeaning } from './path.ts';

type Fields = ReadonlyMap<string, Schema>;

const NO_FIELDS: Fields = new Map();
const known = new WeakMap<Schema, Fields>();

/** The properties that a value may have, through arrays and unions, as a path sees them. */
export function fieldsOf(schema: Schema | undefined, schemas: SchemaSource): Fields {
  if (!schema) return NO_FIELDS;
  const isBareRef = schema.$ref !== undefined && !schema.properties && !schema.allOf && !schema.anyOf;
  const key = (isBareRef && schemas.get(schema.$ref ?? '')) || schema;
  let fields = known.get(key);
  if (!fields) {
    fields = collectFields(key, schemas);
    known.set(key, fields);
  }
  return fields;
}

function collectFields(root: Schema, schemas: SchemaSource): Fields {
  const fields = new Map<string, Schema>();
  // A set visits what is added to it on the way, and nothing twice.
  const reached = new Set([root]);
  for (const schema of reached) {
    for (const option of alternatives(schema, schemas)) {
      for (const [name, field] of Object.entries(option.properties ?? {})) {
        const earlier = fields.get(name);
        if (earlier !== field) fields.set(name, earlier ? { anyOf: [earlier, field] } : field);
      }
      if (option.items) reached.add(option.items);
    }
  }
  return fields;
}

/** The schema that a dotted path leads to, if its keys are all declared. */
export function declaredAt(
  schema: Schema | undefined,
  path: string,
  schemas: SchemaSource,
): Schema | undefined {
  const fields = fieldsOf(schema, schemas);
  const whole = fields.get(path);
  if (whole) return whole;
  for (let dot = path.indexOf('.'); dot !== -1; dot = path.indexOf('.', dot + 1)) {
    const outer = fields.get(path.slice(0, dot));
    const inner = outer && declaredAt(outer, path.slice(dot + 1), schemas);
    if (inner) return inner;
  }
  return undefined;
}

/** What a last key of `length` means in a path. */
export function lengthMeaning(
  schema: Schema | undefined,
  path: string,
  schemas: SchemaSource,
): LengthMeaning {
  if (!path.endsWith('.length')) return 'unstated';
  if (declaredAt(schema, path, schemas)) return 'property';
  const owner = declaredAt(schema, path.slice(0, -'.length'.length), schemas);
  return owner && typeOf(shapeOf(owner, schemas)) === 'array' ? 'size' : 'unstated';
}

/** Whether a schema has a field. Undefined where it leaves the keys open, as it does for a map of labels. */
export function declares(
  schema: Schema | undefined,
  path: string,
  schemas: SchemaSource,
): boolean | undefined {
  if (declaredAt(schema, path, schemas) || lengthMeaning(schema, path, schemas) === 'size') return true;
  if (fieldsOf(schema, schemas).size === 0) return undefined;
  for (let dot = path.indexOf('.'); dot !== -1; dot = path.indexOf('.', dot + 1)) {
    const outer = declaredAt(schema, path.slice(0, dot), schemas);
    const type = outer && (typeOf(shapeOf(outer, schemas)) ?? 'object');
    if ((type === 'object' || type === 'array') && fieldsOf(outer, schemas).size === 0) return undefined;
  }
  return false;
}

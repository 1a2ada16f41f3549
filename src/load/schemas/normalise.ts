import { childLocation, type Location } from '../../model/diagnostic.ts';
import type { Schema, XmlHints } from '../../runtime/schema/schema.ts';
import { isObject, type JsonObject } from '../../runtime/values.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { flagOf, listOf, objectOf, stringOf, stringsOf } from '../openapi/fields.ts';
import { addBounds } from './bounds.ts';
import { readDiscriminator } from './discriminator.ts';
import { portablePattern } from './patterns.ts';
import { addType, addValues, allowingNull } from './types.ts';

/** What reading a schema needs from the spec around it. */
export interface SchemaScope {
  diagnostics: Diagnostics;
  /** From OpenAPI 3.1 on, where keywords beside a `$ref` apply. */
  isJsonSchema: boolean;
  /** `{ $ref: name }`, or nothing when the reference is broken, which is reported. */
  referenceTo(ref: string, from: Location): Schema | undefined;
  /** The named schemas that extend one through `allOf`, however indirectly. */
  subtypesOf(name: string): { name: string; value: unknown }[];
}

/** A schema of any spec version in normal form. `owner` is the named schema that it is, or is an `allOf` part of. */
export function normalise(raw: unknown, location: Location, scope: SchemaScope, owner?: string): Schema {
  if (!isObject(raw)) return typeof raw === 'string' ? normalise({ type: raw }, location, scope) : {};

  const reference = typeof raw.$ref === 'string' ? (scope.referenceTo(raw.$ref, location) ?? {}) : undefined;
  if (reference && Object.keys(raw).length === 1) return reference;

  const schema: Schema = { ...reference };
  // Before 3.1 a `$ref` hides its siblings, but authors who describe one or make it nullable mean it.
  if (!reference || scope.isJsonSchema) {
    addType(schema, raw, location, scope.diagnostics);
    addBounds(schema, raw, location, scope.diagnostics);
    addProperties(schema, raw, location, scope);
    addItems(schema, raw, location, scope);
    addValues(schema, raw, location, scope.diagnostics);
    addComposition(schema, raw, location, scope, owner);
  } else if (raw.default !== undefined) {
    schema.default = raw.default;
  }
  const result = flagOf(raw.nullable ?? raw['x-nullable']) ? allowingNull(schema) : schema;
  addAnnotations(result, raw);
  return result;
}

function addAnnotations(schema: Schema, raw: JsonObject): void {
  if (typeof raw.title === 'string') schema.title = raw.title;
  if (typeof raw.description === 'string') schema.description = raw.description;
  if (flagOf(raw.readOnly)) schema.readOnly = true;
  if (flagOf(raw.writeOnly)) schema.writeOnly = true;
  if (flagOf(raw.deprecated)) schema.deprecated = true;
  if (isObject(raw.xml)) schema.xml = readXml(raw.xml);
}

function readXml(raw: JsonObject): XmlHints {
  const xml: XmlHints = {};
  for (const key of ['name', 'namespace', 'prefix'] as const) {
    const text = stringOf(raw[key]);
    if (text) xml[key] = text;
  }
  // OpenAPI 3.2 says all three with `nodeType`. An array that is an element wraps its items.
  if (flagOf(raw.attribute) || raw.nodeType === 'attribute') xml.attribute = true;
  if (flagOf(raw.wrapped) || raw.nodeType === 'element') xml.wrapped = true;
  if (flagOf(raw['x-ms-text']) || raw.nodeType === 'text' || raw.nodeType === 'cdata') xml.text = true;
  return xml;
}

function addProperties(schema: Schema, raw: JsonObject, location: Location, scope: SchemaScope): void {
  const required = Array.isArray(raw.required) ? stringsOf(raw.required) : [];
  if (isObject(raw.properties)) {
    schema.properties = normaliseEach(raw.properties, childLocation(location, 'properties'), scope);
    for (const name in raw.properties) {
      if (objectOf(raw.properties[name]).required !== true) continue;
      const message = `"required: true" belongs in the object's list of names. "${name}" is taken as required.`;
      scope.diagnostics.warn(childLocation(location, 'properties', name, 'required'), message);
      required.push(name);
    }
  }
  if (required.length > 0) schema.required = [...new Set(required)];

  const others = raw.additionalProperties;
  if (isObject(others)) {
    schema.additionalProperties = normalise(others, childLocation(location, 'additionalProperties'), scope);
  } else if (flagOf(others) !== undefined) {
    schema.additionalProperties = flagOf(others);
  }
  if (isObject(raw.patternProperties)) addPatternProperties(schema, raw.patternProperties, location, scope);
}

function addPatternProperties(schema: Schema, raw: JsonObject, location: Location, scope: SchemaScope): void {
  const all = Object.entries(normaliseEach(raw, childLocation(location, 'patternProperties'), scope));
  const usable = all.flatMap(([written, property]) => {
    const pattern = portablePattern(written);
    return pattern === undefined ? [] : [[pattern, property] as const];
  });
  if (usable.length > 0) schema.patternProperties = Object.fromEntries(usable);
  // Keys that a dropped pattern would have matched must not fall to the rule for all others.
  if (usable.length < all.length) schema.additionalProperties = true;
}

function normaliseEach(raw: JsonObject, location: Location, scope: SchemaScope): Record<string, Schema> {
  const entries: [string, Schema][] = [];
  for (const name in raw) {
    if (raw[name] !== false) entries.push([name, normalise(raw[name], childLocation(location, name), scope)]);
  }
  return Object.fromEntries(entries);
}

function normaliseList(
  raw: JsonObject,
  key: string,
  location: Location,
  scope: SchemaScope,
  owner?: string,
): Schema[] {
  return listOf(raw[key]).flatMap((part, index) =>
    part === false ? [] : [normalise(part, childLocation(location, key, index), scope, owner)],
  );
}

function addItems(schema: Schema, raw: JsonObject, location: Location, scope: SchemaScope): void {
  if (Array.isArray(raw.prefixItems)) schema.prefixItems = normaliseList(raw, 'prefixItems', location, scope);
  if (Array.isArray(raw.items)) {
    // Older drafts wrote a tuple so, but in specs it is mostly one schema with a stray dash, or a choice of several.
    const choices = normaliseList(raw, 'items', location, scope);
    schema.items = choices.length > 1 ? { anyOf: choices } : (choices[0] ?? {});
  } else if (raw.items === false) {
    schema.maxItems = schema.prefixItems?.length ?? 0;
  } else if (raw.items !== undefined) {
    schema.items = normalise(raw.items, childLocation(location, 'items'), scope);
  }
}

function addComposition(
  schema: Schema,
  raw: JsonObject,
  location: Location,
  scope: SchemaScope,
  owner?: string,
): void {
  if (raw.allOf === undefined && raw.anyOf === undefined && raw.oneOf === undefined && !raw.discriminator)
    return;
  const allOf = normaliseList(raw, 'allOf', location, scope, owner);
  const unions = ['oneOf', 'anyOf'].map((key) => normaliseList(raw, key, location, scope));
  const [union, secondUnion] = unions.filter((branches) => branches.length > 0);
  if (union) schema.anyOf = union;
  if (secondUnion) allOf.push({ anyOf: secondUnion });
  if (allOf.length > 0) schema.allOf = allOf;

  const discriminator = readDiscriminator(raw.discriminator, { branches: union, owner, location }, scope);
  if (discriminator) schema.discriminator = discriminator;
}

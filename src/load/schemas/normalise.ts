import { childLocation, type Location } from '../../model/location.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { isObject, type JsonObject } from '../../runtime/values.ts';
import { flagOf, listOf, objectOf, stringsOf } from '../openapi/fields.ts';
import { annotate } from './annotations.ts';
import { addPattern, addUniqueItems, RANGE_STEPS } from './bounds.ts';
import { readDiscriminator } from './discriminator.ts';
import { portablePattern } from './patterns.ts';
import type { SchemaScope, StepEntry, WrittenSchema } from './scope.ts';
import { addFormat, addType, allowingNull, namedType, takeStrayNull } from './types.ts';
import { addValues } from './values.ts';

/** In the order that they run, each with the keywords that call for it. */
const STEPS: StepEntry[] = [
  [addType, ['type']],
  [addFormat, ['format', 'contentEncoding', 'contentMediaType']],
  ...RANGE_STEPS,
  [addPattern, ['pattern']],
  [addUniqueItems, ['uniqueItems']],
  [addProperties, ['properties', 'required']],
  [addOtherProperties, ['additionalProperties', 'patternProperties']],
  [addItems, ['items', 'prefixItems']],
  [addComposition, ['allOf', 'anyOf', 'oneOf', 'discriminator']],
  [addValues, ['enum', 'const', 'default']],
];

// A schema has two or three of some forty keywords. Going by those it has is much faster than asking for each.
const STEP_BITS = new Map(STEPS.flatMap(([, keywords], index) => keywords.map((key) => [key, 1 << index])));

/** A schema of any spec version in normal form. */
export function normalise(raw: unknown, location: Location, scope: SchemaScope, owner?: string): Schema {
  if (!isObject(raw)) return namedType(raw) ?? {};
  const keywords = Object.keys(raw);
  const written = { raw, location, scope, owner };
  const reference = keywords.includes('$ref') ? readReference(written) : undefined;
  if (reference && keywords.length === 1) return reference;

  let schema: Schema = reference ? { ...reference } : {};
  // Before 3.1 a `$ref` hides its siblings, but authors who describe one or make it nullable mean it.
  if (!reference || scope.isJsonSchema) runSteps(schema, keywords, written);
  else if (raw.default !== undefined) schema.default = raw.default;

  if (takeStrayNull(schema) || isNullable(raw, keywords)) schema = allowingNull(schema);
  for (const keyword of keywords) annotate(schema, keyword, raw[keyword]);
  return schema;
}

function runSteps(schema: Schema, keywords: string[], written: WrittenSchema): void {
  let due = 0;
  for (const keyword of keywords) due |= STEP_BITS.get(keyword) ?? 0;
  for (let index = 0; due > 0; index++, due >>= 1) {
    if (due & 1) STEPS[index]?.[0](schema, written);
  }
}

function readReference({ raw, location, scope }: WrittenSchema): Schema | undefined {
  if (typeof raw.$ref !== 'string') return undefined;
  const reference = scope.referenceTo(raw.$ref, location);
  if (!('problem' in reference)) return reference;
  scope.diagnostics.error(
    childLocation(location, '$ref'),
    `${reference.problem}. Any value is accepted in its place.`,
  );
  return {};
}

function isNullable(raw: JsonObject, keywords: string[]): boolean {
  if (keywords.includes('nullable')) return flagOf(raw.nullable) ?? false;
  if (keywords.includes('x-nullable')) return flagOf(raw['x-nullable']) ?? false;
  if (!keywords.includes('allOf')) return false;
  // `allOf: [{$ref}, {nullable: true}]` is a common way round the rule that a `$ref` stands alone.
  return listOf(raw.allOf).some(
    (part) => isObject(part) && part.type === undefined && part.nullable === true,
  );
}

function addProperties(schema: Schema, { raw, location, scope }: WrittenSchema): void {
  const required = Array.isArray(raw.required) ? stringsOf(raw.required) : [];
  if (isObject(raw.properties)) {
    // A copy has the parser's shape already. Adding keys one by one would make a new shape for each.
    const properties = { ...raw.properties } as Record<string, Schema>;
    const parent = childLocation(location, 'properties');
    for (const name of Object.keys(raw.properties)) {
      const property = raw.properties[name];
      // Later copies of `__proto__` would set the prototype. Undeclared, such a field is still sent.
      if (property === false || name === '__proto__') {
        delete properties[name];
        continue;
      }
      properties[name] = normalise(property, childLocation(parent, name), scope);
      if (!isObject(property) || property.required !== true) continue;
      const message = `"required: true" belongs in the object's list of names. "${name}" is taken as required.`;
      scope.diagnostics.warn(childLocation(parent, name, 'required'), message);
      required.push(name);
    }
    schema.properties = properties;
  }
  if (required.length > 0) schema.required = [...new Set(required)];
}

function addOtherProperties(schema: Schema, { raw, location, scope }: WrittenSchema): void {
  const others = raw.additionalProperties;
  const rule = isObject(others)
    ? normalise(others, childLocation(location, 'additionalProperties'), scope)
    : flagOf(others);
  if (rule !== undefined) schema.additionalProperties = rule;

  for (const [key, property] of Object.entries(objectOf(raw.patternProperties))) {
    const pattern = portablePattern(key);
    const normal = normalise(property, childLocation(location, 'patternProperties', key), scope);
    // Keys that a dropped pattern would have matched must not fall to the rule for all others.
    if (pattern === undefined) schema.additionalProperties = true;
    else schema.patternProperties = { ...schema.patternProperties, [pattern]: normal };
  }
}

function normaliseList({ raw, location, scope }: WrittenSchema, keyword: string, owner?: string): Schema[] {
  const parts: Schema[] = [];
  for (const [index, part] of listOf(raw[keyword]).entries()) {
    if (part !== false) parts.push(normalise(part, childLocation(location, keyword, index), scope, owner));
  }
  return parts;
}

function addItems(schema: Schema, written: WrittenSchema): void {
  const { raw, location, scope } = written;
  if (Array.isArray(raw.prefixItems)) schema.prefixItems = normaliseList(written, 'prefixItems');
  if (Array.isArray(raw.items)) {
    // Older drafts wrote a tuple so, but in specs it is mostly one schema with a stray dash, or a choice of several.
    const choices = normaliseList(written, 'items');
    schema.items = choices.length > 1 ? { anyOf: choices } : (choices[0] ?? {});
  } else if (raw.items === false) {
    schema.maxItems = Math.min(schema.prefixItems?.length ?? 0, schema.maxItems ?? Number.POSITIVE_INFINITY);
  } else if (raw.items !== undefined) {
    schema.items = normalise(raw.items, childLocation(location, 'items'), scope);
  }
}

function addComposition(schema: Schema, written: WrittenSchema): void {
  const { scope, owner } = written;
  const allOf = normaliseList(written, 'allOf', owner).map((part) => {
    const inherited =
      owner !== undefined && part.$ref !== undefined ? scope.inheritedBy(owner, part.$ref) : part.$ref;
    return inherited === part.$ref ? part : { ...part, $ref: inherited };
  });
  for (const keyword of ['oneOf', 'anyOf']) {
    // A schema that offers itself as a choice means what it says beside the choice.
    const anyOf = normaliseList(written, keyword).map((branch) =>
      owner !== undefined && branch.$ref === owner ? {} : branch,
    );
    if (anyOf.length === 0) continue;
    if (schema.anyOf) allOf.push({ anyOf });
    else schema.anyOf = anyOf;
  }
  if (allOf.length > 0) schema.allOf = allOf;

  const discriminator = readDiscriminator(written, schema.anyOf);
  if (discriminator) schema.discriminator = discriminator;
}

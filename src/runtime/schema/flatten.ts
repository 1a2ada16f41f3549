import type { Schema, SchemaSource } from './schema.ts';

/** Schemas built on one another for longer than this are taken as any value, so the stack stays small. */
const MAX_CHAIN = 256;

/** Unions of unions multiply. Past this many branches, the rest are taken as any value. */
const MAX_BRANCHES = 5000;
const ANNOTATIONS = new Set(['title', 'description', 'default', 'deprecated', 'discriminator']);

const ANYTHING: Schema = {};

const flattened = new WeakMap<Schema, Schema>();
const inProgress = new Set<Schema>();

/**
 * One level of a schema with its `$ref` followed and its `allOf` merged. Subschemas are left as they are,
 * so a recursive schema is safe to walk a level at a time. The result is shared: don't change it.
 */
export function flatten(schema: Schema, schemas: SchemaSource): Schema {
  if (schema.$ref === undefined && !schema.allOf && !nullableBranch(schema)) return schema;
  const known = flattened.get(schema);
  if (known) return known;
  // A schema that inherits from itself adds nothing the second time round.
  if (inProgress.has(schema) || inProgress.size >= MAX_CHAIN) return {};

  inProgress.add(schema);
  try {
    const { $ref, allOf = [], ...own } = schema;
    const target = $ref === undefined ? undefined : schemas.get($ref);
    const parts = (target ? [target, ...allOf] : allOf).map((part) => flatten(part, schemas));
    if (Object.keys(own).length > 0) parts.push(withAccess(own, schemas));
    const result = parts.length > 0 ? withOneUnion(parts, schemas).reduce(merge) : {};
    flattened.set(schema, result);
    return result;
  } finally {
    inProgress.delete(schema);
  }
}

/** The one branch of a union that only adds `null` to it. */
function nullableBranch({ anyOf }: Schema): Schema | undefined {
  if (anyOf?.length !== 2) return undefined;
  const [first, second] = anyOf;
  if (first?.type === 'null') return second;
  return second?.type === 'null' ? first : undefined;
}

/** A field stays read-only or write-only when it is made nullable. */
function withAccess(schema: Schema, schemas: SchemaSource): Schema {
  const { readOnly, writeOnly } = flatten(nullableBranch(schema) ?? ANYTHING, schemas);
  return { ...schema, ...(readOnly && { readOnly }), ...(writeOnly && { writeOnly }) };
}

/**
 * A flat schema holds one union, since the combinations of several would multiply. The last stays a choice, and
 * each earlier one gives the fields that the last lacks, required only if all of its alternatives require them.
 */
function withOneUnion(parts: Schema[], schemas: SchemaSource): Schema[] {
  const unions = parts.filter((part) => part.anyOf);
  const last = unions.pop();
  if (!last || unions.length === 0) return parts;

  const covered = fieldVariants(findAlternatives(last, schemas));
  const additions = unions.flatMap(({ anyOf }): Schema[] => {
    const options = findAlternatives({ anyOf }, schemas);
    const fields = [...fieldVariants(options)].filter(([name]) => !covered.has(name));
    if (fields.length === 0) return [];
    const properties = fields.map(([name, variants]) => [name, eitherOf([...variants])]);
    const required = fields
      .map(([name]) => name)
      .filter((name) => options.every((option) => option.required?.includes(name)));
    return [{ properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) }];
  });
  return [...additions, ...parts];
}

/** Each field that some of `options` have, with the schemas that they give it. */
export function fieldVariants(options: readonly Schema[]): Map<string, Set<Schema>> {
  const variants = new Map<string, Set<Schema>>();
  for (const [name, field] of options.flatMap((option) => Object.entries(option.properties ?? {}))) {
    variants.getOrInsertComputed(name, () => new Set()).add(field);
  }
  return variants;
}

/** A schema that accepts what any of several accepts. */
export function eitherOf(options: Schema[]): Schema {
  const [first = {}] = options;
  return options.length === 1 ? first : { anyOf: options, description: first.description };
}

function merge(base: Schema, addition: Schema): Schema {
  const merged = { ...base, ...addition };
  if (base.required && addition.required) {
    merged.required = [...new Set([...base.required, ...addition.required])];
  }
  if (base.items && addition.items) merged.items = { allOf: [base.items, addition.items] };
  if (base.properties && addition.properties) {
    const inherited = base.properties;
    const refined = Object.entries(addition.properties).map(([name, property]) => {
      const earlier = Object.hasOwn(inherited, name) ? inherited[name] : undefined;
      return [name, earlier && earlier !== property ? { allOf: [earlier, property] } : property] as const;
    });
    merged.properties = { ...inherited, ...Object.fromEntries(refined) };
  }
  return merged;
}

const knownAlternatives = new WeakMap<Schema, Schema[]>();

/** The flattened alternatives of a schema, without `null`: just itself unless it has an `anyOf`. */
export function alternatives(schema: Schema, schemas: SchemaSource): readonly Schema[] {
  const flat = flatten(schema, schemas);
  if (!flat.anyOf) return flat.type === 'null' ? [] : [flat];
  return knownAlternatives.getOrInsertComputed(flat, () => findAlternatives(flat, schemas));
}

/** Not kept, because what is found in the middle of flattening may lack the schemas in progress. */
function findAlternatives(schema: Schema, schemas: SchemaSource): Schema[] {
  const found: Schema[] = [];
  const enclosing = new Set<Schema>();
  let visits = 0;
  const visit = (candidate: Schema, shared: Schema | undefined, seen: Set<Schema>): void => {
    const isWithinLimits = enclosing.size < MAX_CHAIN && ++visits <= MAX_BRANCHES;
    const flat = isWithinLimits ? flatten(candidate, schemas) : ANYTHING;
    if (seen.has(flat) || enclosing.has(flat) || flat.type === 'null') return;
    seen.add(flat);
    if (!flat.anyOf?.length) {
      found.push(inheriting(shared, flat));
      return;
    }
    const { anyOf, ...own } = flat;
    const keywords = Object.keys(own);
    const inherited = keywords.length > 0 ? inheriting(shared, own) : shared;
    // A branch that was met before is another alternative here, if this union adds rules to it.
    const seenHere = keywords.every((keyword) => ANNOTATIONS.has(keyword)) ? seen : new Set<Schema>();
    enclosing.add(flat);
    for (const branch of anyOf) visit(branch, inherited, seenHere);
    enclosing.delete(flat);
  };
  visit(schema, undefined, new Set());
  return found;
}

function inheriting(shared: Schema | undefined, own: Schema): Schema {
  return shared ? merge(shared, own) : own;
}

const shapes = new WeakMap<Schema, Schema>();

/**
 * What a value of this schema looks like, for reading it: like `flatten`, but a union gives its first
 * alternative's keywords with the properties of them all. Not for validation.
 */
export function shapeOf(schema: Schema, schemas: SchemaSource): Schema {
  const flat = flatten(schema, schemas);
  if (!flat.anyOf) return flat;
  const known = shapes.get(flat);
  if (known) return known;

  const options = alternatives(flat, schemas);
  const shape = { ...options[0] };
  for (const { properties } of options.slice(1)) {
    if (!properties || Object.keys(properties).length === 0) continue;
    shape.properties = shape.properties ? { ...shape.properties, ...properties } : properties;
  }
  shapes.set(flat, shape);
  return shape;
}

import { alternatives, flatten } from '../runtime/schema/flatten.ts';
import type { Schema, SchemaSource } from '../runtime/schema/schema.ts';
import { memoize } from '../runtime/values.ts';

interface SchemaSize {
  /** Properties at every level. Counting stops soon after the limit. */
  fields: number;
  /** Levels of objects. */
  depth: number;
}

/** Past this many arrays in arrays, a schema is taken to hold itself. */
const MOST_ARRAYS = 4;

function firstBranch(schema: Schema, schemas: SchemaSource): Schema {
  const flat = flatten(schema, schemas);
  return flat.anyOf ? (alternatives(flat, schemas)[0] ?? {}) : flat;
}

/** The object that a schema describes, or that it is an array of. */
function objectIn(schema: Schema, schemas: SchemaSource): Schema {
  let shape = firstBranch(schema, schemas);
  for (let level = 0; shape.items && level < MOST_ARRAYS; level++) shape = firstBranch(shape.items, schemas);
  return shape;
}

interface Measuring {
  side: 'request' | 'reply';
  mostFields: number;
}

/** Many operations take or give one named schema. */
const sizesOf = memoize((_: Schema) => new Map<string, SchemaSize>());

/** How much one value of a schema holds. A union counts as its first branch, and recursion counts once. */
export function measure(schema: Schema, schemas: SchemaSource, how: Measuring): SchemaSize {
  const object = objectIn(schema, schemas);
  const key = `${how.side} ${how.mostFields}`;
  return sizesOf(object).getOrInsertComputed(key, () => walk(object, schemas, how));
}

function walk(schema: Schema, schemas: SchemaSource, { side, mostFields }: Measuring): SchemaSize {
  const size = { fields: 0, depth: 0 };
  const ancestors = new Set<Schema['properties']>();

  const visit = (current: Schema): void => {
    const { properties } = objectIn(current, schemas);
    if (!properties || ancestors.has(properties)) return;
    ancestors.add(properties);
    for (const property of Object.values(properties)) {
      if (size.fields > mostFields) break;
      const field = flatten(property, schemas);
      if (side === 'request' ? field.readOnly : field.writeOnly) continue;
      size.fields += 1;
      size.depth = Math.max(size.depth, ancestors.size);
      const mayHoldFields = field.properties ?? field.items ?? field.anyOf;
      if (mayHoldFields && field.type !== 'string') visit(property);
    }
    ancestors.delete(properties);
  };
  visit(schema);
  return size;
}

import type { z } from 'zod';
import type { Schema } from '../schema/schema.ts';
import { isObject, type JsonObject, memoize, valueAt } from '../values.ts';

/** What a zod schema accepts, in the runtime's dialect. A recursive one becomes a cycle of objects. */
export const schemaOfZod = memoize((zodSchema: z.ZodType): Schema => {
  const document = zodSchema.toJSONSchema({ io: 'input', unrepresentable: 'any' });
  const converted = new Map<unknown, Schema>();

  function convert(source: unknown): Schema {
    if (!isObject(source)) return {};
    const known = converted.get(source);
    if (known) return known;

    const { $ref, $defs: _, oneOf, ...keywords } = source;
    const schema: JsonObject = { ...keywords, ...(oneOf !== undefined && { anyOf: oneOf }) };
    converted.set(source, schema);
    for (const key of ['items', 'additionalProperties']) {
      if (schema[key] !== undefined) schema[key] = schema[key] ? convert(schema[key]) : undefined;
    }
    for (const key of ['anyOf', 'allOf', 'prefixItems']) {
      if (Array.isArray(schema[key])) schema[key] = schema[key].map(convert);
    }
    if (isObject(schema.properties)) {
      const fields = Object.entries(schema.properties).map(([name, field]) => [name, convert(field)]);
      schema.properties = Object.fromEntries(fields);
    }
    if (typeof $ref === 'string') schema.allOf = [convert(valueAt(document, $ref.split('/').slice(1)))];
    return schema;
  }

  return convert(document);
});

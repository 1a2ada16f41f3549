import type { SchemaProfile } from '../plan/plan.ts';
import type { Schema } from '../schema/schema.ts';
import { sentenceJoin } from './plain-text.ts';

/**
 * Outlines are already portable: no `$ref`, `oneOf`, `allOf`, `const` or `nullable`. A profile rewrites one for
 * clients that take less, and moves into the description what it can't keep as a keyword.
 */
export function inProfile(outline: Schema, profile: SchemaProfile): Schema {
  return profile === 'gemini' ? forGemini(outline) : outline;
}

/** Gemini wants a type on every schema. */
const ANY_VALUE: Schema[] = [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }, { type: 'object' }];
const ANY_VALUE_OR_LIST: Schema[] = [...ANY_VALUE, { type: 'array', items: { anyOf: ANY_VALUE } }];

function forGemini(schema: Schema): Schema {
  const { type, anyOf, description, ...keywords } = schema;
  if (typeof type === 'string') return singleTypeForGemini(schema);

  const branches = anyOf ?? type?.map((one) => ({ ...keywords, type: one }));
  const [first = {}, ...others] =
    branches?.filter((branch) => branch.type !== 'null').flatMap(branchesForGemini) ?? ANY_VALUE_OR_LIST;
  // Gemini refuses any keyword beside `anyOf`.
  const described = { ...first, description: sentenceJoin(description, first.description) || undefined };
  return others.length === 0 ? described : { anyOf: [described, ...others] };
}

function branchesForGemini(branch: Schema): Schema[] {
  const converted = forGemini(branch);
  return converted.anyOf ?? [converted];
}

function singleTypeForGemini(schema: Schema): Schema {
  const {
    type,
    format,
    enum: values,
    properties,
    items,
    additionalProperties,
    exclusiveMinimum,
    exclusiveMaximum,
    uniqueItems: _,
    ...kept
  } = schema;
  const isText = type === 'string';
  const keepsFormat = isText && format === 'date-time';
  const valueType = typeof additionalProperties === 'object' && additionalProperties.type;
  const description = sentenceJoin(
    schema.description,
    !keepsFormat && format && `Format: ${format}.`,
    !isText && values && `One of ${values.map((value) => JSON.stringify(value)).join(', ')}.`,
    exclusiveMinimum !== undefined && `Above ${exclusiveMinimum}.`,
    exclusiveMaximum !== undefined && `Below ${exclusiveMaximum}.`,
    valueType && `Any keys, each with a value of type ${[valueType].flat().join(' or ')}.`,
  );
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, forGemini(field)]);
  return {
    type,
    ...kept,
    description: description || undefined,
    format: keepsFormat ? format : undefined,
    enum: isText ? values : undefined,
    properties: properties && Object.fromEntries(fields),
    items: items && forGemini(items),
  };
}

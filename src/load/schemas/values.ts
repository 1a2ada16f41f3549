import { childLocation } from '../../model/location.ts';
import { fitsType } from '../../runtime/schema/keywords.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { flagOf, listOf } from '../openapi/fields.ts';
import { textAt } from '../text/spelling.ts';
import type { WrittenSchema } from './scope.ts';
import { withNull } from './types.ts';

/** Adds `enum`, `const` and `default`, as values of the schema's type. */
export function addValues(schema: Schema, { raw, location, scope }: WrittenSchema): void {
  if (raw.const !== undefined) schema.const = valueFor(schema, raw, 'const') ?? raw.const;
  const preset = raw.default === undefined ? undefined : valueFor(schema, raw, 'default');
  if (preset !== undefined) schema.default = preset;
  if (Array.isArray(raw.enum) && raw.enum.length > 0) {
    addEnum(schema, raw.enum, (message) => scope.diagnostics.warn(childLocation(location, 'enum'), message));
  }
}

function addEnum(schema: Schema, written: unknown[], warn: (message: string) => void): void {
  const { type } = schema;
  if (type === 'array' && !written.some(Array.isArray)) {
    warn('The enum of an array lists single values. It is applied to the items.');
    schema.items = { ...schema.items };
    if (!schema.items.enum) addEnum(schema.items, written, warn);
    return;
  }
  if (type === 'string' && written.every((value) => typeof value === 'string')) {
    schema.enum = [...new Set(written)];
    return;
  }
  const values = written.map((value, index) => (value === null ? null : valueFor(schema, written, index)));
  if (!values.includes(undefined)) {
    schema.enum = [...new Set(values)];
    if (type && values.includes(null)) schema.type = withNull(type);
    return;
  }
  // Either may be the mistake, and the values may be only labels for the real ones.
  warn(`The enum has values that are not of type ${type}. Both those and any ${type} are accepted.`);
  delete schema.type;
  schema.anyOf = [{ type, ...(schema.anyOf && { anyOf: schema.anyOf }) }, { enum: [...new Set(written)] }];
}

/** A value in the schema's type, such as `"1"` for a string's unquoted `1`. Nothing if it has no such form. */
function valueFor<Holder extends object>(schema: Schema, holder: Holder, key: keyof Holder): unknown {
  const value = holder[key];
  if (typeof value === 'string' && schema.type === 'string') return value;
  const types = listOf(schema.type);
  if (types.length === 0 || types.some((type) => fitsType(value, type))) return value;
  const text = textAt(holder, key);
  if (text === undefined) return undefined;
  if (types.includes('string')) return text;
  if (types.includes('boolean')) return flagOf(text);
  if (types.includes('array')) return arrayFor(schema, text, holder, key);
  const number = /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  if (!types.some((type) => fitsType(number, type))) return undefined;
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

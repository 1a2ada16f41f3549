import type { Pushdown } from '../../runtime/plan/query.ts';
import { shapeOf, typeOf } from '../../runtime/schema/flatten.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import type { OperationFacts } from '../facts.ts';
import { everyRowChoice } from './hidden-defaults.ts';
import { configuredInput, type Input } from './inputs.ts';

/** The schema of a row's or item's field of this name. It is empty when the spec describes no fields. */
export type FieldLookup = (name: string) => Schema | undefined;

export function findPushdown(
  facts: OperationFacts,
  inputs: Input[],
  fieldNamed: FieldLookup,
  schemas: SchemaSource,
): Pushdown[] {
  const { pushdown: configured = {} } = facts.settings;
  if (configured === false) return [];

  const vouchedFor = Object.entries(configured).flatMap(([field, label]) => {
    return label === false ? [] : [pushdownTo(configuredInput(label, 'pushdown', inputs, facts), field)];
  });
  const inferred = inputs.flatMap((input) => {
    if (input.role !== 'filter' || !input.choices || Object.hasOwn(configured, input.name)) return [];
    const field = fieldNamed(input.name);
    const values = field ? safeValues(input, shapeOf(field, schemas)) : [];
    return values.length > 0 ? [{ ...pushdownTo(input, input.name), values }] : [];
  });
  return [...vouchedFor, ...inferred];
}

function pushdownTo({ ref, isArray }: Input, field: string): Pushdown {
  return { field, input: ref, ...(isArray && { array: true }) };
}

/** The choices that mean the same to the parameter as to the field. */
function safeValues({ choices = [], key, description }: Input, field: Schema): unknown[] {
  const type = typeOf(field);
  if (type === 'object' || type === 'array') return [];
  // An exclusion has the field's name and values, but does not select by equality.
  if (/^(exclude|except|omit|hide|skip|ignore)/i.test(description) || /^(not|exclude)_/.test(key)) return [];
  const all = everyRowChoice(choices);
  return choices.filter(
    (choice) => choice !== all && choice !== null && (field.enum?.includes(choice) ?? true),
  );
}

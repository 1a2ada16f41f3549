import type { Pushdown } from '../../runtime/plan/query.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import type { OperationFacts } from '../facts.ts';
import { everyRowChoice } from './hidden-defaults.ts';
import { configuredInput, type Input } from './inputs.ts';

/** An exclusion or a threshold has a field's name and values, but would lose the rows that equal its value. */
const NOT_EQUALITY =
  /^(omit|hide|skip|ignore)|\b(exclud|except|other than|above|below|(higher|lower|greater|less) than)/i;

/** `hasFields` is whether the spec describes any field of the rows. */
export function findPushdown(facts: OperationFacts, inputs: Input[], hasFields: boolean): Pushdown[] {
  const { pushdown: configured = {} } = facts.settings;
  if (configured === false) return [];

  const vouchedFor = Object.entries(configured).flatMap(([field, label]) => {
    return label === false ? [] : [pushdownTo(configuredInput(label, 'pushdown', inputs, facts), field)];
  });
  const inferred = inputs.flatMap((input) => {
    if (input.role !== 'filter' || !input.choices || Object.hasOwn(configured, input.name)) return [];
    const field = hasFields ? input.field : {};
    const values = field ? safeValues(input, field) : [];
    return values.length > 0 ? [{ ...pushdownTo(input, input.name), values }] : [];
  });
  return [...vouchedFor, ...inferred];
}

function pushdownTo({ ref, isArray }: Input, field: string): Pushdown {
  return { field, input: ref, ...(isArray && { array: true }) };
}

/** The choices that mean the same to the parameter as to the field. */
function safeValues({ choices = [], description }: Input, field: Schema): unknown[] {
  const type = typeOf(field);
  if (type === 'object' || type === 'array' || NOT_EQUALITY.test(description)) return [];
  const all = everyRowChoice(choices);
  return choices.filter(
    (choice) => choice !== all && choice !== null && (field.enum?.includes(choice) ?? true),
  );
}

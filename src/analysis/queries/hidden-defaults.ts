import { type HiddenDefault, inputLabel } from '../../runtime/plan/query.ts';
import { typeOf } from '../../runtime/schema/flatten.ts';
import { anyOf } from '../../runtime/shims/paging/vocabulary.ts';
import type { OperationFacts } from '../facts.ts';
import { configuredInput, type Input } from './inputs.ts';
import type { FieldLookup } from './pushdown.ts';
import { ROW_STATE, switchedState } from './roles.ts';
import { defaultStatedBy, offersAll, statedDefault } from './stated-defaults.ts';

type Narrowing = Pick<HiddenDefault, 'all' | 'default'>;

const STATUS = /(^|_)(state|status|statuses|states)(_|$)/;
const LIVE_STATE = anyOf('active enabled published open current visible latest');
const NO_RESTRICTION =
  /^(|\*|%|\.\*|\/|\{\}|\[\]|all|any|both|none|null|now|undefined|string|-1|0|.*unspecified)$/i;
const WAYS_TO_MATCH = /^(all|any|none|and|or|exact)$/i;

/** The choice that stands for every row, if there is one. */
export function everyRowChoice(choices: unknown[]): unknown {
  const find = (pattern: RegExp) => choices.find((choice) => pattern.test(String(choice)));
  // Beside `none`, `any` means "has one", which leaves rows out.
  return find(/^(all|both|everything)$/i) ?? (find(/^none$/i) ? undefined : find(/^(any|\*)$/i));
}

export function findHiddenDefaults(
  facts: OperationFacts,
  inputs: Input[],
  fieldNamed: FieldLookup,
): HiddenDefault[] {
  const { hiddenDefaults: configured = {} } = facts.settings;
  const settings = new Map(
    Object.entries(configured).map(([label, setting]) => {
      return [configuredInput(label, 'hiddenDefaults', inputs, facts), setting];
    }),
  );
  const found = new Map<Input, HiddenDefault>();
  for (const input of inputs) {
    const narrowing = settings.get(input) ?? inferNarrowing(input, facts, fieldNamed);
    if (!narrowing) continue;
    found.set(input, {
      input: input.ref,
      ...narrowing,
      ...(fieldNamed(input.name) && { field: input.name }),
    });
  }
  return withMasterSwitch(found, inputs);
}

/** A switch named `all` overrides the status filters beside it, so it must not override the caller's. */
function withMasterSwitch(found: Map<Input, HiddenDefault>, inputs: Input[]): HiddenDefault[] {
  const master = [...found].find(([{ key }, { all }]) => key === 'all' && all === true)?.[1];
  const overridden = master ? inputs.filter(({ key, role }) => role === 'filter' && STATUS.test(key)) : [];
  if (master && overridden.length > 0) master.unless = overridden.map(({ ref }) => ref);
  const labels = overridden.map(({ ref }) => inputLabel(ref));
  return [...found.values()].filter(({ input }) => !labels.includes(inputLabel(input)));
}

function inferNarrowing(input: Input, facts: OperationFacts, fieldNamed: FieldLookup): Narrowing | undefined {
  if (input.role !== 'filter' || input.required) return undefined;
  const assumed =
    input.schema.default ?? statedDefault(input) ?? defaultStatedBy(facts.operation.description ?? '', input);
  if (typeOf(input.schema) === 'boolean') {
    const declared = fieldNamed(input.name);
    return switchNarrowing(input, assumed, declared !== undefined && Object.keys(declared).length > 0);
  }
  return choiceNarrowing(input, assumed);
}

function choiceNarrowing(input: Input, assumed: unknown): Narrowing | undefined {
  const { choices, isArray, key, description } = input;
  if (choices?.every((choice) => WAYS_TO_MATCH.test(String(choice)))) return undefined;
  const assumedValues: unknown[] = assumed === undefined ? [] : [assumed].flat();
  const assumedDefault = assumed !== undefined && { default: assumed };

  const statedAll = offersAll(description) ? 'all' : undefined;
  const all = choices ? everyRowChoice(choices) : statedAll;
  if (all !== undefined) {
    return assumedValues.includes(all) ? undefined : { all: isArray ? [all] : all, ...assumedDefault };
  }
  if (assumedValues.every((value) => typeof value === 'object' || NO_RESTRICTION.test(String(value)))) {
    return undefined;
  }
  if (choices?.every((choice) => assumedValues.includes(choice))) return undefined;
  // A row has one status, so asking for all of them can only widen. That is not so for tags.
  if (isArray && choices && STATUS.test(key)) return { all: choices, default: assumed };
  return { default: assumed };
}

function switchNarrowing(
  { key, description }: Input,
  assumed: unknown,
  isField: boolean,
): Narrowing | undefined {
  const isOn = assumed === undefined ? undefined : String(assumed) === 'true';
  const state = key.replace(/^is_/, '');
  const saysOnly = /\bonly\b/i.test(description);

  const narrowsWhenOn = /^(exclude|hide|skip|omit|only)_|_only$/.test(key);
  if (narrowsWhenOn) return isOn ? { all: false, default: true } : undefined;

  const saysInclude = /\b(includ(e|ed|es|ing)|show|also)\b/i.test(description) && !saysOnly;
  const widensWhenOn =
    key === 'all' || switchedState(key) !== undefined || (saysInclude && ROW_STATE.test(state));
  if (widensWhenOn) return isOn || saysOnly ? undefined : { all: true, default: false };

  if (isOn === undefined || saysInclude) return undefined;
  const narrows = isOn
    ? isField || saysOnly || LIVE_STATE.test(state)
    : ROW_STATE.test(state) || (isField && !saysOnly);
  return narrows ? { default: isOn } : undefined;
}

import type { HiddenDefault } from '../../runtime/plan/query.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import { anyOf } from '../../runtime/words.ts';
import type { OperationFacts } from '../facts.ts';
import { cachedWords, keyOf } from '../words.ts';
import { configuredInput, type Input } from './inputs.ts';
import { isSwitch, ROW_STATE, switchesRows } from './roles.ts';
import { defaultStatedBy, offersAll, saysRowsAreLeftOut, statedDefault } from './stated-defaults.ts';

type Narrowing = Pick<HiddenDefault, 'all' | 'default'>;

const NARROWING_SWITCH = /^(exclude|hide|skip|omit|only)_|_only$/;
const ON = /^(true|1)$/i;
const STATUS = /(^|_)(state|status|statuses|states)(_|$)/;
const LIVE_STATE = anyOf('active enabled published open current visible latest');
const OFF = /^(0|no?|none)$/i;
const OWN_ROWS = anyOf('me mine my self inbox unread');
const NO_RESTRICTION =
  /^(|\*|%|\.\*|\/|\{\}|\[\]|all|any|both|none|null|(utc)?now|default|combined|undefined|string|-1|0|.*unspecified)$/i;
/** Words in the names of inputs that choose rows. */
const CHOOSES_ROWS = anyOf(`
  states? status(es)? types? kind category filter scope visibility folder label tag owner role country region channel
  source priority severity level archived deleted trash since from after until before start date time period range
  window days? hours weeks months years? season age min minimum radius distance within queue mailbox assignee author
  team environment stage phase classification timespan timeframe`);
/** Words in the names of inputs that say how to show rows. */
const SHAPES_ROWS = anyOf(
  'currency mode style theme layout direction size case verbosity resolution scale zoom',
);
const SAYS_IT_FILTERS =
  /\b(filter|only|restrict|narrow|limits? (the )?(search )?(results? )?to|(which|what) \w+ to (list|return|show))/i;
const SAYS_IT_ADDS = /\b(includ(e|ed|es|ing)|also|as well)\b/i;
const SAYS_IT_SORTS = /^[^.]*\bsort/i;
const SAYS_IT_SHAPES = /^show\b|\bwhether\b.*\b(retrieve|returned|output)|\bencod/i;
const WAYS_TO_MATCH = /^(all|any|none|and|or|exact|include|exclude|unspecified)$/i;

/** What tells choices apart: `all` and `open` for protobuf's `STATE_ALL` and `STATE_OPEN`. */
function gistsOf(choices: unknown[]): string[] {
  const texts = choices.map(String);
  if (texts.length < 2 || !texts.every((text) => text.includes('_'))) return texts;
  const wordLists = texts.map(cachedWords);
  const shared = wordLists.reduce((common, words) => common.filter((word) => words.includes(word)));
  return wordLists.map((words) => words.filter((word) => !shared.includes(word)).join('_'));
}

/** The choice that stands for every row, if there is one. */
export function everyRowChoice(choices: unknown[]): unknown {
  const gists = gistsOf(choices);
  const find = (pattern: RegExp) => choices[gists.findIndex((gist) => pattern.test(gist))];
  // Beside `none`, `any` means "has one", which leaves rows out.
  return find(/^(all|both|everything)$/i) ?? (find(/^none$/i) ? undefined : find(/^(any|\*)$/i));
}

export function findHiddenDefaults(facts: OperationFacts, inputs: Input[]): HiddenDefault[] {
  const { hiddenDefaults: configured = {} } = facts.settings;
  const settings = new Map(
    Object.entries(configured).map(([label, setting]) => {
      return [configuredInput(label, 'hiddenDefaults', inputs, facts), setting];
    }),
  );
  const found = new Map<Input, HiddenDefault>();
  for (const input of inputs) {
    const narrowing = settings.get(input) ?? inferNarrowing(input, facts);
    if (!narrowing) continue;
    found.set(input, {
      input: input.ref,
      ...narrowing,
      ...(input.field && { field: input.name }),
    });
  }
  return withMasterSwitch(found, inputs);
}

/** A switch named `all` overrides the status filters beside it, so it must not override the caller's. */
function withMasterSwitch(found: Map<Input, HiddenDefault>, inputs: Input[]): HiddenDefault[] {
  const master = [...found].find(([{ key }, { all }]) => key === 'all' && all === true)?.[1];
  const overridden = master ? inputs.filter(({ key, role }) => role === 'filter' && STATUS.test(key)) : [];
  if (master && overridden.length > 0) master.unless = overridden.map(({ ref }) => ref);
  return [...found].filter(([input]) => !overridden.includes(input)).map(([, hidden]) => hidden);
}

function inferNarrowing(input: Input, facts: OperationFacts): Narrowing | undefined {
  if (input.role !== 'filter' || input.required) return undefined;
  const assumed =
    input.schema.default ?? statedDefault(input) ?? defaultStatedBy(facts.operation.description ?? '', input);
  const narrowing = isSwitch(input)
    ? switchNarrowing(withOwnKey(input), assumed)
    : choiceNarrowing(input, assumed);
  return narrowing ?? (assumed === undefined && saysRowsAreLeftOut(input) ? {} : undefined);
}

/** Whether a filter surely chooses rows, or may for all that the spec says. Many only shape them. */
function choosesRows({ key, description, field }: Input, assumed: unknown): boolean {
  if (/_(mode|basis|behavior|limit)$/.test(key)) return false;
  if (SAYS_IT_FILTERS.test(description) && !SAYS_IT_SORTS.test(description)) return true;
  if (field || (description === '' && !key.split('_').some((word) => SHAPES_ROWS.test(word)))) return true;
  if (SAYS_IT_SORTS.test(description)) return false;
  const value = String(assumed).toLowerCase();
  return (
    LIVE_STATE.test(value) || OWN_ROWS.test(value) || key.split('_').some((word) => CHOOSES_ROWS.test(word))
  );
}

/** As `archived=0` and `includeDeleted=none` do, though neither is declared as a switch. */
function leavesKindOut({ key }: Input, value: unknown): boolean {
  return (
    OFF.test(String(value)) && (ROW_STATE.test(key) || (switchesRows(key) && !NARROWING_SWITCH.test(key)))
  );
}

function choiceNarrowing(input: Input, assumed: unknown): Narrowing | undefined {
  const { choices, isArray, key } = input;
  if (choices && gistsOf(choices).every((gist) => WAYS_TO_MATCH.test(gist))) return undefined;
  const assumedValues: unknown[] = assumed === undefined ? [] : [assumed].flat();
  const restricts = assumedValues.some(
    (value) => typeof value !== 'object' && !NO_RESTRICTION.test(String(value)),
  );

  const all = allValue(input, restricts && choosesRows(input, assumed));
  if (all !== undefined && !assumedValues.includes(all)) {
    return { all: isArray ? [all] : all, ...(assumed !== undefined && { default: assumed }) };
  }
  if (all === undefined && leavesKindOut(input, assumed)) return { default: assumed };
  const endsToday = /^(today|current date)$/i.test(String(assumed)) && /(^|_)(to|until|end)(_|$)/.test(key);
  if (!restricts || endsToday || all !== undefined || !choosesRows(input, assumed)) return undefined;
  if (choices?.every((choice) => assumedValues.includes(choice))) return undefined;
  // A row has one status, so asking for all of them can only widen. That is not so for tags.
  return isArray && choices && STATUS.test(key) ? { all: choices, default: assumed } : { default: assumed };
}

/** Prose and prefixes are weak evidence: `all` may turn on every feature flag, and `ACCESS_ALL` be one kind of row. */
function allValue({ choices, key, description }: Input, hasNarrowDefault: boolean): unknown {
  const isLikely = STATUS.test(key) || hasNarrowDefault;
  if (!choices) return isLikely && offersAll(description) ? 'all' : undefined;
  const all = everyRowChoice(choices);
  return isLikely || !String(all).includes('_') ? all : undefined;
}

/** `filter.includeDeleted` and `filter[includeDeleted]` mean what `includeDeleted` does. */
function withOwnKey(input: Input): Input {
  const ownName = input.name.match(/[^.[\]]+/g)?.at(-1);
  return ownName === undefined ? input : { ...input, key: keyOf(ownName) };
}

function switchNarrowing(input: Input, assumed: unknown): Narrowing | undefined {
  const isOn = assumed === undefined ? undefined : ON.test(String(assumed));
  const widest = widestSetting(input);
  if (widest === undefined)
    return isOn !== undefined && selectsRows(input, isOn) ? { default: isOn } : undefined;
  // A switch with no stated default is off.
  if ((isOn ?? false) === widest) return undefined;
  const all = input.choices?.find((choice) => ON.test(String(choice)) === widest) ?? widest;
  return { all, default: !widest };
}

/** Whether a switch gives more rows when on or when off, if the spec says. A bare `archived=true` may give fewer. */
function widestSetting({ key, description }: Input): boolean | undefined {
  if (NARROWING_SWITCH.test(key)) return false;
  if (saysItSelects(description)) return undefined;
  const addsRows = ROW_STATE.test(key.replace(/^is_/, '')) && SAYS_IT_ADDS.test(description);
  return key === 'all' || switchesRows(key) || addsRows ? true : undefined;
}

/** As in "Only archived projects", but not "If false, only active ones". */
function saysItSelects(description: string): boolean {
  return /^[^.]*\b(only|filters?)\b/i.test(description) && !/^[^.]*\bfalse\b/i.test(description);
}

/** Whether a switch leaves rows out in the setting that it has by default. */
function selectsRows({ key, description, field }: Input, isOn: boolean): boolean {
  const state = key.replace(/^is_/, '');
  if (!isOn && ROW_STATE.test(state)) return true;
  if (saysItSelects(description)) return isOn;
  if ([SAYS_IT_ADDS, SAYS_IT_SORTS, SAYS_IT_SHAPES].some((says) => says.test(description))) return false;
  // A switch named after a field that is no switch asks for that field.
  const isFlag = field !== undefined && !/object|array|number/.test(typeOf(field) ?? '');
  return isFlag || (isOn && LIVE_STATE.test(state));
}

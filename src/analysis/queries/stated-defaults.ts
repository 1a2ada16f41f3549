import type { Input } from './inputs.ts';
import { isSwitch } from './roles.ts';

const LEAD_IN = String.raw`(?<!["'\x60])\bdefaults?(?: value| filter)?(?: is| are| to| will be)?\s*[:=]?`;
const OMITTED = String.raw`\b(?:(?:if|when) (?:not (?:set|given|specified|provided|supplied)|omitted|unspecified|absent|unset|left (?:out|blank|empty))|unless (?:set|given|specified|provided))`;
const AFTER_LEAD_IN = new RegExp(String.raw`(?:${LEAD_IN}|${OMITTED})([^.;\n]*)`, 'gi');
const SAYS_DEFAULT = new RegExp(`default|${OMITTED}`, 'i');
const MARKED_DEFAULT = /([\w-]+)["'`*]*\s*(?:\((?:the )?default\)|is the default)/i;
const QUOTED = /^\s*["'`*]+([^"'`*]+)["'`*]/;
const AMOUNT = /^\s*(\d+ \w+)/;
const EVERYTHING =
  /^\W*(?:(?:returns?|returning|shows?|lists?|includes?|is|to|the)\s+)*(?:all|any|both|every|no|none|not)\b/i;
const UNIT = '(?:second|minute|hour|day|week|month|year)s?';
const RECENT_PERIOD = new RegExp(
  String.raw`\b(?:(?:last|past|previous|current|this|minus) (?:\w+ )?${UNIT}|\d+ ${UNIT}(?: ago)?|\w+ ${UNIT} (?:ago|before|prior)|today|yesterday|current date\b(?! ?(?:and |/)?time))\b`,
  'i',
);
const SPEAKS_OF_FIELDS = /\b(?:fields?|propert|attribute|column|detail)/i;
const SAYS_WHICH_ROWS =
  /\bonly |\b(?:are|will) (?:not (?:be )?(?:included|returned|listed|shown)|(?:be )?(?:excluded|hidden|omitted))/i;

function sentencesOnDefaults(text: string): string[] {
  return text.split(/[.\n]/).filter((sentence) => /by default/i.test(sentence));
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\w-]+/g) ?? [];
}

/** The default that an input's description states, as in `Defaults to "open"`. */
export function statedDefault(input: Input): unknown {
  const { description, choices } = input;
  if (!SAYS_DEFAULT.test(description)) return undefined;
  const marked = MARKED_DEFAULT.exec(description)?.[1]?.replace(/^(this|it|which|that)$/i, '');
  const clauses = marked ? [marked] : [...description.matchAll(AFTER_LEAD_IN)].map((match) => match[1] ?? '');
  for (const clause of clauses) {
    const value = isSwitch(input) ? truthIn(clause) : valueIn(clause, choices);
    if (value !== undefined) return value;
  }
  return undefined;
}

function truthIn(clause: string): boolean | undefined {
  const word = /^\W*(true|false)\b/i.exec(clause)?.[1];
  return word === undefined ? undefined : word.toLowerCase() === 'true';
}

function valueIn(clause: string, choices: unknown[] | undefined): unknown {
  const words = wordsIn(clause);
  const named = choices?.filter((choice) => words.includes(String(choice).toLowerCase())) ?? [];
  if (named.length > 0) return named.length === 1 ? named[0] : named;
  if (EVERYTHING.test(clause)) return undefined;
  const only = /\bonly .*/i.exec(clause)?.[0];
  const value =
    QUOTED.exec(clause)?.[1] ?? RECENT_PERIOD.exec(clause)?.[0] ?? only ?? AMOUNT.exec(clause)?.[1];
  return value ?? (words.length === 1 ? words[0] : undefined);
}

/** The choice that an operation's own description gives as the default, as in "By default only open ones". */
export function defaultStatedBy(operationText: string, { choices }: Input): unknown {
  if (!choices) return undefined;
  const words = sentencesOnDefaults(operationText).flatMap((sentence) =>
    wordsIn(/\bonly\b(?:\W+\w+){1,3}/i.exec(sentence)?.[0] ?? ''),
  );
  return choices.find((choice) => words.includes(String(choice).toLowerCase()));
}

/** Whether an input's description says that rows are left out by default, without naming the value. */
export function saysRowsAreLeftOut({ description }: Input): boolean {
  return sentencesOnDefaults(description).some(
    (sentence) => SAYS_WHICH_ROWS.test(sentence) && !SPEAKS_OF_FIELDS.test(sentence),
  );
}

/** Whether a description lists `all` among the values, as in "open, closed or all". */
export function offersAll(description: string): boolean {
  return /^all or |["'`]all["'`]|(?:,|\||\bor|\band)\s*all\s*(?:$|[.,;|)])|(?::|\bare)\s*all\s*[,|]/.test(
    description,
  );
}

import { existsSync } from 'node:fs';
import { UsageError } from '../errors.ts';
import { splitHeaderLine } from '../http/header-lines.ts';
import { isUrl } from '../http/hosts.ts';
import { type Environment, type RunOptions, variableName } from './run-options.ts';
import { flagName, type OptionSpec, RUN_OPTIONS } from './table.ts';

/** Flags as a parser gives them, by their names on the command line. */
export type Flags = Record<string, unknown>;

// Node's timers overflow beyond 2^31 ms.
const MAX_AMOUNT = 2_000_000;
const SWITCH_VALUES = new Map([
  ...['true', '1', 'yes', 'on'].map((text) => [text, true] as const),
  ...['false', '0', 'no', 'off'].map((text) => [text, false] as const),
]);

/** Each option from its flag, else from its variable, else its default. */
export function resolveRunOptions(flags: Flags, env: Environment, serverName: string): RunOptions {
  const resolved = Object.entries(RUN_OPTIONS).map(([option, spec]) => {
    const flag = flags[flagName(option)];
    const variable = variableName(serverName, option);
    const fromEnv = env[variable]?.trim() || undefined;
    if (spec.kind === 'list') return [option, listValue(option, flag, fromEnv)];
    if (flag !== undefined)
      return [option, parseValue(String([flag].flat().at(-1)), spec, `--${flagName(option)}`)];
    if (fromEnv !== undefined) return [option, parseValue(fromEnv, spec, variable)];
    return [option, spec.kind === 'switch' ? false : spec.default];
  });
  const options = Object.fromEntries(resolved) as RunOptions;
  options.header.forEach(checkHeader);
  if (options.caFile !== undefined && !existsSync(options.caFile)) {
    throw new UsageError(`--ca-file ${options.caFile} does not exist.`);
  }
  return options;
}

/** Flags add to the variable's values, except that they replace `include`, which they would otherwise widen. */
function listValue(option: string, flag: unknown, fromEnv = ''): string[] {
  const fromFlags = flag === undefined ? [] : [flag].flat().map(String);
  if (option === 'include' && fromFlags.length > 0) return fromFlags;
  // A header's value may hold commas.
  const values = fromEnv.split(option === 'header' ? '\n' : /[\n,]/).map((value) => value.trim());
  return [...values.filter((value) => value !== ''), ...fromFlags];
}

function parseValue(text: string, spec: OptionSpec, source: string): string | number | boolean {
  const refuse = (expected: string): never => {
    // A URL may hold a password.
    const given = spec.kind === 'url' ? '' : `, not ${JSON.stringify(text)}`;
    throw new UsageError(`${source} must be ${expected}${given}.`);
  };
  const number = text === '' ? Number.NaN : Number(text);
  const { minimum = 1 } = spec;
  switch (spec.kind) {
    case 'switch':
      return SWITCH_VALUES.get(text.toLowerCase()) ?? refuse('true or false');
    case 'count':
      return Number.isSafeInteger(number) && number >= minimum
        ? number
        : refuse(`a whole number from ${minimum}`);
    case 'amount':
      return number > 0 && number <= MAX_AMOUNT
        ? number
        : refuse(`a number above 0 and at most ${MAX_AMOUNT}`);
    case 'port':
      return Number.isInteger(number) && number >= 0 && number <= 65_535
        ? number
        : refuse('a port from 0 to 65535');
    case 'url':
      return isUrl(text) && URL.canParse(text) ? text : refuse('a URL that starts with http:// or https://');
    default:
      if (spec.choices && !spec.choices.includes(text)) refuse(spec.choices.join(' or '));
      return text || refuse('given a value');
  }
}

function checkHeader(header: string, index: number): void {
  if (splitHeaderLine(header) && /^[\t\x20-\x7e\x80-\xff]*$/.test(header)) return;
  // The value is a secret, so the message gives only its position.
  throw new UsageError(
    `--header number ${index + 1} must be 'Name: value', on one line and in Latin-1 characters.`,
  );
}

import type { Argv, Options } from 'yargs';
import { flagName, type OptionSpec, RUN_OPTIONS } from '../runtime/options/table.ts';

const COMPILE = 'Compile options:';

/** For a flag that takes one value. If it is repeated, the last wins. */
export const oneValue = {
  type: 'string',
  requiresArg: true,
  coerce: <Value extends string>(value: Value | Value[]) =>
    Array.isArray(value) ? (value.at(-1) as Value) : value,
} as const;

/** For a flag that can be repeated. Each use takes one value, so a spec after it is not swallowed. */
const repeatable = { type: 'string', array: true, nargs: 1 } as const;

export function oneOf<const Choice extends string>(...choices: Choice[]) {
  return { ...oneValue, choices, coerce: oneValue.coerce<Choice> };
}

export function specPositional<Parsed>(yargs: Argv<Parsed>) {
  const describe = 'A file or http(s) URL: Swagger 2.0 or OpenAPI 3, as JSON or YAML';
  return yargs.positional('spec', { type: 'string', demandOption: true, describe });
}

/** The options that are also keys of the config. They have no defaults here, so that the config's apply. */
export function compileOptions<Parsed>(yargs: Argv<Parsed>) {
  return yargs.options({
    config: {
      ...oneValue,
      group: COMPILE,
      describe: 'A config file (default shimwright.config.json or .yaml)',
    },
    name: { ...oneValue, group: COMPILE, describe: "The server's name (default from the spec's title)" },
    include: { ...repeatable, group: COMPILE, describe: RUN_OPTIONS.include.description },
    exclude: { ...repeatable, group: COMPILE, describe: RUN_OPTIONS.exclude.description },
    'read-only': { type: 'boolean', group: COMPILE, describe: RUN_OPTIONS.readOnly.description },
    'batch-writes': { type: 'boolean', group: COMPILE, describe: 'Give writes of one item a batch tool too' },
    mode: {
      ...oneOf('auto', 'direct', 'discovery'),
      group: COMPILE,
      describe: 'List every tool, or five that find them',
    },
    'schema-profile': {
      ...oneOf('portable', 'gemini'),
      group: COMPILE,
      describe: 'The dialect of listed schemas',
    },
    overlay: { ...repeatable, group: COMPILE, describe: 'An OpenAPI Overlay to apply' },
    'spec-header': { ...repeatable, group: COMPILE, describe: "'Name: value' for fetching the spec" },
    'ca-file': { ...oneValue, group: COMPILE, describe: RUN_OPTIONS.caFile.description },
    'allow-remote-refs': { type: 'boolean', group: COMPILE, describe: 'Let $ref fetch from other origins' },
  });
}

/** Declares run options for help and strictness. The runtime reads their values, as a generated server does. */
export function runOptions<Parsed>(yargs: Argv<Parsed>, groups: OptionSpec['group'][]): Argv<Parsed> {
  for (const [option, spec] of Object.entries(RUN_OPTIONS)) {
    if (!groups.includes(spec.group) || option === 'caFile') continue;
    const declared: Options = {
      ...(spec.kind === 'list' ? repeatable : oneValue),
      group: `${spec.group} options:`,
      describe: spec.description,
      choices: spec.choices,
      defaultDescription: spec.default?.toString(),
    };
    yargs.option(flagName(option), declared);
  }
  return yargs;
}

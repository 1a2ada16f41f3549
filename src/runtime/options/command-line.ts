import { type ParseArgsConfig, parseArgs } from 'node:util';
import { UsageError } from '../errors.ts';
import { nearestHint } from '../nearest.ts';
import type { Flags } from './resolve.ts';
import { flagName, RUN_OPTIONS } from './table.ts';

/** A generated server's flags. Node's own parser costs nothing at start-up. */
export function parseFlags(args: string[]): Flags {
  const options: NonNullable<ParseArgsConfig['options']> = {
    help: { type: 'boolean', short: 'h' },
    version: { type: 'boolean' },
  };
  for (const [option, { kind }] of Object.entries(RUN_OPTIONS)) {
    options[flagName(option)] = { type: kind === 'switch' ? 'boolean' : 'string', multiple: kind === 'list' };
  }

  const { values, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    // It may be the second half of an unquoted secret, so it is not shown.
    if (token.kind === 'positional')
      throw new UsageError(`Argument ${token.index + 1} is not a flag. See --help.`);
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(options, token.name)) {
      const hint = nearestHint(token.name, Object.keys(options), (name) => `--${name}`);
      throw new UsageError(`Unknown flag ${token.rawName}.${hint}`);
    }
    const swallowedFlag = !token.inlineValue && token.value?.startsWith('--');
    if (options[token.name]?.type === 'string' && (token.value === undefined || swallowedFlag)) {
      throw new UsageError(`${token.rawName} needs a value.`);
    }
  }
  return values;
}

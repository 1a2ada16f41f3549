import type { Argv } from 'yargs';
import { FAIL_ON } from '../../config/severity.ts';
import { FORMAT_NAMES } from '../../lint/formats/formats.ts';
import { compileOptions, oneOf, oneValue } from '../options.ts';

const group = 'Lint options:';

function parseScore(given: string | string[]): number {
  const text = oneValue.coerce(given);
  const score = text.trim() === '' ? Number.NaN : Number(text);
  if (score >= 0 && score <= 100) return score;
  throw new Error(`--min-score takes a number from 0 to 100, not "${text}".`);
}

export function addLintCommand(cli: Argv): void {
  cli.command(
    'lint <spec...>',
    'Report what makes the API hard for agents, with a score',
    (yargs) =>
      compileOptions(
        yargs
          .positional('spec', {
            type: 'string',
            array: true,
            demandOption: true,
            describe: 'Files or http(s) URLs',
          })
          .options({
            format: {
              ...oneOf(...FORMAT_NAMES),
              group,
              default: 'stylish' as const,
              describe: 'The kind of report',
            },
            output: { ...oneValue, group, describe: 'Write the report to this file' },
            all: {
              type: 'boolean',
              group,
              describe: 'List every finding in the stylish and markdown reports',
            },
            'fail-on': {
              ...oneOf(...FAIL_ON),
              group,
              describe: 'The mildest severity that fails (default error)',
            },
            'min-score': { ...oneValue, coerce: parseScore, group, describe: 'Fail when a score is lower' },
            baseline: { ...oneValue, group, describe: 'A file of known findings, which are not reported' },
            'update-baseline': {
              type: 'boolean',
              group,
              describe: 'Accept the present findings into the baseline',
            },
          }),
      ),
    async (args) => {
      const { runLint } = await import('../lint-run.ts');
      process.exitCode = await runLint(args.spec, args);
    },
  );
}

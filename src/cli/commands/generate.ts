import type { Argv } from 'yargs';
import { compileOptions, specPositional } from '../options.ts';

export function addGenerateCommand(cli: Argv): void {
  cli.command(
    'generate <spec>',
    'Write a standalone, typed server project and build it',
    (yargs) => compileOptions(specPositional(yargs)),
    async () => {
      throw new Error('not built yet');
    },
  );
}

import type { Argv } from 'yargs';
import { compileOptions } from '../options.ts';

export function addLintCommand(cli: Argv): void {
  cli.command(
    'lint <spec...>',
    'Report what makes the API hard for agents, with a score',
    (yargs) => compileOptions(yargs).positional('spec', { type: 'string', array: true, demandOption: true }),
    async () => {
      throw new Error('not built yet');
    },
  );
}

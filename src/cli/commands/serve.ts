import type { Argv } from 'yargs';
import { compileOptions, runOptions, specPositional } from '../options.ts';

export function addServeCommand(cli: Argv): void {
  cli.command(
    'serve <spec>',
    'Run an MCP server straight from the spec',
    (yargs) => runOptions(compileOptions(specPositional(yargs)), ['API', 'Limits', 'Hosting']),
    async (args) => {
      const { serviceSetup } = await import('../service-setup.ts');
      const { startServer } = await import('../../runtime/main.ts');
      await startServer(await serviceSetup(args.spec, args));
    },
  );
}

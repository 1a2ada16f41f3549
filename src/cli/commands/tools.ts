import type { Argv } from 'yargs';
import { compileOptions, oneValue, specPositional } from '../options.ts';

export function addToolsCommand(cli: Argv): void {
  cli.command(
    'tools <spec>',
    'Show the tools, their token cost, and why each shim was added',
    (yargs) =>
      compileOptions(specPositional(yargs)).option('format', {
        ...oneValue,
        choices: ['text', 'json'],
        default: 'text',
        describe: 'For people or for programs',
      }),
    async (args) => {
      const { compile } = await import('../compile.ts');
      const { reportDiagnostics } = await import('../diagnostics.ts');
      const { formatToolReport, toolReport } = await import('../tool-report.ts');

      const compiled = await compile(args.spec, args);
      reportDiagnostics(compiled.api);
      const report = await toolReport(compiled);
      process.stdout.write(
        `${args.format === 'json' ? JSON.stringify(report, null, 2) : formatToolReport(report)}\n`,
      );
    },
  );
}

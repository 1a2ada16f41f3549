import { text } from 'node:stream/consumers';
import type { Argv } from 'yargs';
import { messageOf, UsageError } from '../../runtime/errors.ts';
import { isObject, type JsonObject } from '../../runtime/values.ts';
import { compileOptions, oneValue, runOptions, specPositional } from '../options.ts';

export function addCallCommand(cli: Argv): void {
  cli.command(
    'call <spec> <tool>',
    'Run one tool and print its result',
    (yargs) =>
      runOptions(compileOptions(specPositional(yargs)), ['API', 'Limits'])
        .positional('tool', { type: 'string', demandOption: true, describe: 'A name that `tools` shows' })
        .option('args', {
          ...oneValue,
          describe: "The tool's arguments as a JSON object, or - to read standard input",
        }),
    async (args) => {
      const toolArguments = parseArguments(
        args.args === '-' ? await text(process.stdin) : (args.args ?? '{}'),
      );
      const { serviceSetup } = await import('../service-setup.ts');
      const { Service } = await import('../../runtime/service.ts');
      const { LOCAL_CALLER: caller } = await import('../../runtime/tools/tool.ts');

      const service = await Service.open(await serviceSetup(args.spec, args));
      if (!(await service.catalogue.tool(args.tool, caller))) {
        throw new UsageError((await service.unknownTool(args.tool, caller)).message);
      }
      const signal = new AbortController().signal;
      const { texts, isError } = await service.callTool(args.tool, toolArguments, { caller, signal });
      await service.close();

      const [result, ...notes] = texts;
      (isError ? process.stderr : process.stdout).write(`${result}\n`);
      for (const note of notes) process.stderr.write(`${note}\n`);
      if (isError) process.exitCode = 1;
    },
  );
}

function parseArguments(json: string): JsonObject {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch (error) {
    throw new UsageError(`--args is not JSON: ${messageOf(error)}`);
  }
  if (!isObject(parsed)) throw new UsageError('--args must be a JSON object, such as {"id": 7}.');
  return parsed;
}

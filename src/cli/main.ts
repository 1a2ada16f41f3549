import yargs from 'yargs';
import manifest from '../../package.json' with { type: 'json' };
import { exitWithError, UsageError } from '../runtime/errors.ts';
import { addCallCommand } from './commands/call.ts';
import { addGenerateCommand } from './commands/generate.ts';
import { addLintCommand } from './commands/lint.ts';
import { addServeCommand } from './commands/serve.ts';
import { addToolsCommand } from './commands/tools.ts';

// A reader such as `head` may stop early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') exitWithError(error);
});

const cli = yargs(process.argv.slice(2))
  .scriptName('shimwright')
  .usage("$0 <command>\n\nTurns a REST API's OpenAPI spec into an MCP server that agents can really use.")
  .detectLocale(false)
  .parserConfiguration({ 'dot-notation': false, 'parse-positional-numbers': false })
  .demandCommand(1, 'Name a command')
  .recommendCommands()
  .strict()
  .version(manifest.version)
  .alias('help', 'h')
  .wrap(Math.min(process.stdout.columns || 110, 110))
  .fail((message, error) => {
    // yargs gives a message for wrong usage, and only an error when a command's own work fails.
    throw message ? new UsageError(`${message}\nSee shimwright --help.`) : error;
  });

// Each command loads what it needs when it runs, so none pays for another's libraries.
for (const addCommand of [
  addGenerateCommand,
  addServeCommand,
  addLintCommand,
  addToolsCommand,
  addCallCommand,
]) {
  addCommand(cli);
}

// Wrong usage is thrown at once, and a command's failure later.
Promise.resolve()
  .then(() => cli.parseAsync())
  .catch(exitWithError);

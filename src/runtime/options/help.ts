import { credentialVariables } from '../http/credential-variables.ts';
import type { ServerPlan } from '../plan/plan.ts';
import { printable } from '../text.ts';
import { variableName } from './run-options.ts';
import { flagName, type OptionSpec, optionsByGroup } from './table.ts';

const PLACEHOLDERS: Record<OptionSpec['kind'], string> = {
  text: 'TEXT',
  url: 'URL',
  count: 'N',
  amount: 'N',
  port: 'PORT',
  switch: '',
  list: 'TEXT',
};

function optionRow(option: string, spec: OptionSpec): [string, string] {
  const value = spec.placeholder ?? spec.choices?.join('|') ?? PLACEHOLDERS[spec.kind];
  const repeatable = spec.kind === 'list' ? ' (repeatable)' : '';
  const fallback = spec.default === undefined ? '' : ` (default ${spec.default})`;
  return [`--${flagName(option)} ${value}`, spec.description + repeatable + fallback];
}

function section(heading: string, rows: [string, string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return [
    `${heading}:`,
    ...rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${printable(meaning)}`),
  ].join('\n');
}

/** A generated server's `--help`. */
export function helpText(server: ServerPlan): string {
  const groups = optionsByGroup().map(([group, members]) => {
    return section(
      group,
      members.map(([option, spec]) => optionRow(option, spec)),
    );
  });
  const secrets = credentialVariables(server).map(({ name, description }): [string, string] => [
    name,
    description,
  ]);
  secrets.push([variableName(server.name, 'accessToken'), 'The bearer token that HTTP clients must present']);

  return [
    `An MCP server for ${printable(server.title)}.`,
    ...groups,
    section('Credentials, from the environment only', secrets),
    `Each flag is also a variable: --base-url is ${variableName(server.name, 'baseUrl')}.\n`,
  ].join('\n\n');
}

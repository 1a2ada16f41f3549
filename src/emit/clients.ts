import { credentialVariable } from '../runtime/http/credential-variables.ts';
import { isUrl } from '../runtime/http/hosts.ts';
import { variableName } from '../runtime/options/run-options.ts';
import type { ServerPlan } from '../runtime/plan/plan.ts';
import { isSupplement } from '../runtime/plan/security.ts';
import { shellWord } from './encode.ts';

/** A variable that a user has to set before the server is of use. */
export interface NeededVariable {
  name: string;
  example: string;
  secret: boolean;
}

/** The base URL if the spec gives none that works, and the first way to log in. */
export function neededVariables({ name, baseUrl, security, securitySchemes }: ServerPlan): NeededVariable[] {
  const logins = Object.entries(securitySchemes).filter(([, plan]) => !isSupplement(plan));
  const schemes = security.find((names) => names.length > 0) ?? logins.slice(0, 1).map(([scheme]) => scheme);
  const credentials = schemes.map((scheme) => ({
    name: credentialVariable(name, scheme),
    example: securitySchemes[scheme]?.type === 'basic' ? 'USER:PASSWORD' : 'YOUR_SECRET',
    secret: true,
  }));
  if (baseUrl && !baseUrl.placeholder && isUrl(baseUrl.url)) return credentials;
  return [
    { name: variableName(name, 'baseUrl'), example: 'https://YOUR_API', secret: false },
    ...credentials,
  ];
}

function json(value: unknown): string {
  // The one array is `args`, which reads better on one line.
  return JSON.stringify(value, null, 2).replace(/\[\n\s*(".*")\n\s*\]/, '[$1]');
}

/** What each client needs to start the server whose bundle is at `entryPath`. */
export function clientConfigs(server: ServerPlan, entryPath: string) {
  const variables = neededVariables(server);
  const command = (secretOf = (variable: NeededVariable) => variable.example) => {
    const values = variables.map((each) => [each.name, each.secret ? secretOf(each) : each.example]);
    return {
      command: 'node',
      args: [entryPath],
      env: values.length > 0 ? Object.fromEntries(values) : undefined,
    };
  };
  const inputs = variables
    .filter((variable) => variable.secret)
    .map(({ name }) => ({ type: 'promptString', id: name, description: name, password: true }));
  // `--env` takes any number of values, so the name goes before it.
  const envFlags = variables.flatMap(({ name, example }) => ['--env', `${name}=${example}`]);

  return {
    claudeCode: ['claude', 'mcp', 'add', server.name, ...envFlags, '--', 'node', entryPath]
      .map(shellWord)
      .join(' '),
    claudeDesktop: json({ mcpServers: { [server.name]: command() } }),
    cursor: json({ mcpServers: { [server.name]: command(({ name }) => `\${env:${name}}`) } }),
    vsCode: json({
      inputs: inputs.length > 0 ? inputs : undefined,
      servers: { [server.name]: { type: 'stdio', ...command(({ name }) => `\${input:${name}}`) } },
    }),
  };
}

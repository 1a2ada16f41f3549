import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished } from 'vitest';
import { mockApi } from './mock-api.ts';
import { CLI, workspace } from './workspace.ts';

export const binOf = (project) => join(project, 'dist/main.js');

/** Node's arguments for a spec's server: `serve`, or with `THROUGH=generate` a generated project. */
export async function serverCommand(spec, settings = {}) {
  const { compile = [], config, through = process.env.THROUGH, space = workspace() } = settings;
  const file = typeof spec === 'string' ? spec : space.write('spec.json', spec);
  const flags = config ? [...compile, '--config', space.write('config.json', config)] : compile;
  if (through !== 'generate') return { space, args: [CLI, 'serve', file, ...flags] };

  const { status, stderr } = await space.shimwright(['generate', file, '--out', 'project', ...flags]);
  expect(status, stderr).toBe(0);
  return { space, args: [binOf(join(space.dir, 'project'))] };
}

/** Shorthands for calling tools through a connected MCP client. */
export function toolCaller(client) {
  async function attempt(name, args = {}) {
    const result = await client.callTool({ name, arguments: args });
    const texts = result.content.filter((block) => block.type === 'text').map((block) => block.text);
    return { ...result, isError: Boolean(result.isError), texts, text: texts.join('\n') };
  }
  return {
    client,
    attempt,
    /** The JSON of a call that must succeed. */
    async call(name, args) {
      const { isError, text, texts } = await attempt(name, args);
      expect(isError, text).toBe(false);
      return JSON.parse(texts[0]);
    },
    /** The message of a call that must fail. */
    async failure(name, args) {
      const { isError, text } = await attempt(name, args);
      expect(isError, text).toBe(true);
      return text;
    },
    async tools() {
      const { tools } = await client.listTools();
      return Object.fromEntries(tools.map((tool) => [tool.name, tool]));
    },
  };
}

/** Starts `node ...args` and connects a real MCP client to it over stdio. */
export async function connectStdio(args, { cwd, env = {} } = {}) {
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd, env, stderr: 'pipe' });
  let log = '';
  transport.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const client = new Client({ name: 'shimwright-tests', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(transport).catch((error) => {
    throw new Error(`The server did not start: ${log}`, { cause: error });
  });
  return { ...toolCaller(client), log: () => log };
}

/**
 * A mock API, a server in front of it, and a client. `spec` is an object, a file, or a function of the
 * mock's URL, in which case the spec's own servers are used and no `--base-url` is given.
 */
export async function startServer(spec, { api, run = [], env, ...settings } = {}) {
  const { url, requests } = await mockApi(api);
  const ownServers = typeof spec === 'function';
  const { space, args } = await serverCommand(ownServers ? spec(url) : spec, settings);
  const command = [...args, ...(ownServers ? [] : ['--base-url', url]), ...run];
  return { url, requests, ...(await connectStdio(command, { cwd: space.dir, env })) };
}

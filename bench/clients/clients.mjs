// Each client starts `node ...args`, lists its tools and makes the calls. It gives the names and each result's text.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MultiServerMCPClient } from '@langchain/mcp-adapters';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as FirstTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { installed, ROOT } from '../support/paths.mjs';
import { scratch, scratchFile } from '../support/scratch.mjs';

const run = promisify(execFile);
const command = process.execPath;
const identity = { name: 'shimwright-clients', version: '1' };
const NEW_PROTOCOL = '2026-07-28';

async function throughSdk(client, calls) {
  try {
    const { tools } = await client.listTools();
    const texts = [];
    for (const call of calls) texts.push((await client.callTool(call)).content[0].text);
    return { names: tools.map(({ name }) => name), texts };
  } finally {
    await client.close();
  }
}

async function firstSdk(args, calls) {
  const client = new FirstClient(identity);
  await client.connect(new FirstTransport({ command, args }));
  return throughSdk(client, calls);
}

async function secondSdk(args, calls) {
  const client = new Client(identity, { versionNegotiation: { mode: { pin: NEW_PROTOCOL } } });
  await client.connect(new StdioClientTransport({ command, args }));
  return throughSdk(client, calls);
}

async function langChain(args, calls) {
  const client = new MultiServerMCPClient({
    mcpServers: { helpdesk: { transport: 'stdio', command, args } },
  });
  try {
    const tools = await client.getTools();
    const nameOf = (tool) => tool.name.replace(/^helpdesk_+/, '');
    const texts = [];
    for (const call of calls) {
      const content = await tools.find((tool) => nameOf(tool) === call.name).invoke(call.arguments);
      const [first] = [content].flat();
      texts.push(first.text ?? first);
    }
    return { names: tools.map(nameOf), texts };
  } finally {
    await client.close();
  }
}

async function inspector(args, calls) {
  const home = scratch();
  const config = scratchFile('servers.json', { mcpServers: { helpdesk: { command, args } } });
  const folder = installed('@modelcontextprotocol/inspector');
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const ask = async (...flags) => {
    const cli = [join(folder, bin['mcp-inspector']), '--cli', '--config', config, '--server', 'helpdesk'];
    const env = { ...process.env, HOME: home };
    const { stdout } = await run(command, [...cli, '--format', 'json', ...flags], { env });
    return JSON.parse(stdout);
  };

  const { result, schemaFindings = [] } = await ask('--method', 'tools/list', '--strict');
  const texts = [];
  for (const call of calls) {
    const pairs = Object.entries(call.arguments).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    const called = await ask('--method', 'tools/call', '--tool-name', call.name, '--tool-arg', ...pairs);
    texts.push(called.result.content[0].text);
  }
  const findings = schemaFindings.flatMap((tool) => tool.findings);
  return { names: result.tools.map(({ name }) => name), texts, findings };
}

/** Set PYTHON to an interpreter that has the `mcp` package. */
async function python(args, calls) {
  const script = join(ROOT, 'bench/clients/python_client.py');
  const { stdout } = await run(process.env.PYTHON ?? 'python3', [
    script,
    JSON.stringify(calls),
    command,
    ...args,
  ]);
  return JSON.parse(stdout);
}

export const CLIENTS = {
  '@modelcontextprotocol/sdk 1.x': firstSdk,
  [`@modelcontextprotocol/client on ${NEW_PROTOCOL}`]: secondSdk,
  'Inspector CLI with --strict': inspector,
  '@langchain/mcp-adapters': langChain,
  "Python's mcp": python,
};

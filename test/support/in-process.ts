import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { onTestFinished } from 'vitest';
import { compile } from '../../src/cli/compile.ts';
import { createMcpServer } from '../../src/runtime/mcp/server.ts';
import { parseFlags } from '../../src/runtime/options/command-line.ts';
import { resolveRunOptions } from '../../src/runtime/options/resolve.ts';
import { Service } from '../../src/runtime/service.ts';
import { LOCAL_CALLER } from '../../src/runtime/tools/tool.ts';
import { mockApi } from './mock-api.ts';
import { startServer, toolCaller } from './server.ts';
import { workspace } from './workspace.ts';

/**
 * Like `startServer`, with a real client and real HTTP but no process to start, for tables and property
 * tests. Compile options go in `config`. The document worker exists only in a bundle, so it is out of reach.
 */
export async function startInProcess(spec, settings = {}) {
  const { api, config, run = [], env = {}, extensions, caller = LOCAL_CALLER } = settings;
  const { url, requests } = await mockApi(api);
  const space = workspace();
  const ownServers = typeof spec === 'function';
  const file = typeof spec === 'string' ? spec : space.write('spec.json', ownServers ? spec(url) : spec);
  const { plan } = await compile(file, { config: config && space.write('config.json', config) });
  const flags = parseFlags([...(ownServers ? [] : ['--base-url', url]), ...run]);
  const options = resolveRunOptions(flags, env, plan.server.name);
  const service = await Service.open({ plan, options, env, extensions });

  const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
  await createMcpServer(service, caller).connect(serverSide);
  const client = new Client({ name: 'shimwright-tests', version: '1' });
  await client.connect(clientSide);
  onTestFinished(async () => {
    await client.close();
    await service.close();
  });
  return { url, requests, space, service, ...toolCaller(client) };
}

/** In this process as a rule, and a generated project with `THROUGH=generate`. For `api`, `config`, `run` and `env`. */
export function startQuickly(spec, settings) {
  return process.env.THROUGH === 'generate' ? startServer(spec, settings) : startInProcess(spec, settings);
}

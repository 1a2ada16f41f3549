import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { onTestFinished } from 'vitest';
import { createMcpServer } from '../../src/runtime/mcp/server.ts';
import { parseFlags } from '../../src/runtime/options/command-line.ts';
import { resolveRunOptions } from '../../src/runtime/options/resolve.ts';
import { Service } from '../../src/runtime/service.ts';
import { LOCAL_CALLER } from '../../src/runtime/tools/tool.ts';
import { compileSpec } from './compile.ts';
import { mockApi } from './mock-api.ts';
import { startServer, toolCaller } from './server.ts';

/**
 * Like `startServer`, with a real client and real HTTP but no process to start, for tables and property
 * tests. Compile options go in `config`. The document worker exists only in a bundle, so it is out of reach.
 */
export async function startInProcess(spec, settings = {}) {
  const { api, config, run = [], env = {}, extensions, caller = LOCAL_CALLER } = settings;
  const { url, requests } = await mockApi(api);
  const ownServers = typeof spec === 'function';
  const { plan } = await compileSpec(ownServers ? spec(url) : spec, { config });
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
  return { url, requests, service, ...toolCaller(client) };
}

/** In this process as a rule, and a generated project with `THROUGH=generate`. For `api`, `config`, `run` and `env`. */
export function startQuickly(spec, settings) {
  return process.env.THROUGH === 'generate' ? startServer(spec, settings) : startInProcess(spec, settings);
}

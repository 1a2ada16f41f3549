import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { heldRequests, mockApi, NO_TIMEOUTS } from '../support/mock-api.ts';
import { serverCommand, toolCaller } from '../support/server.ts';
import { specOf } from '../support/specs.ts';
import { ORDER_OPERATIONS, shopApi } from './shop.ts';

const HANGING_ID = 404;

test.each([
  ['2026-07-28', { pin: '2026-07-28' }],
  ['2025-11-25', 'legacy'],
])('on protocol %s: tools, resources, prompts, progress and cancellation', async (version, mode) => {
  const cancellation = new AbortController();
  const held = heldRequests(1);
  const api = await mockApi(async (request, response) => {
    if (request.path !== `/orders/${HANGING_ID}`)
      return sleep(request.path === '/orders' ? 0 : 70, shopApi(request));
    cancellation.abort();
    return held.hold(response);
  });
  const { args } = await serverCommand(specOf(ORDER_OPERATIONS), {
    config: { mode: 'discovery', pin: ['get_order'], structuredOutput: true },
  });
  const client = new Client({ name: 'shimwright-tests', version: '1' }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [...args, '--base-url', api.url, '--concurrency', '1', ...NO_TIMEOUTS],
    }),
  );
  expect(client.getNegotiatedProtocolVersion()).toBe(version);
  expect(client.getInstructions()).toContain('search_tools');

  const server = toolCaller(client);
  expect(Object.keys(await server.tools())).toHaveLength(6);
  expect((await server.attempt('get_order', { id: 1 })).structuredContent.id).toBe(1);
  expect((await server.call('search_tools', { query: 'remove an order' })).tools[0].name).toBe(
    'delete_order',
  );
  expect((await client.listResources()).resources[0].uri).toBe('shop://guide');
  expect((await client.readResource({ uri: 'shop://api/orders/2' })).contents[0].text).toContain('"id":2');
  expect((await client.getPrompt({ name: 'summarise_orders' })).messages).toHaveLength(1);

  const read = (name, toolArgs, options) =>
    client.callTool({ name: 'call_read_tool', arguments: { name, args: toolArgs } }, options);
  const reports = [];
  const each = Array.from({ length: 8 }, (_, index) => ({ id: index + 1 }));
  await read('get_order_batch', { each }, { onprogress: (report) => reports.push(report) });
  expect(reports[0]).toMatchObject({ total: 8 });

  await expect(read('get_order', { id: HANGING_ID }, { signal: cancellation.signal })).rejects.toThrow();
  await held.arrived;
  await held.hungUp();
});

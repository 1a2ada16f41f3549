import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { jsonAnswer, mockApi } from '../support/mock-api.ts';
import { serverCommand } from '../support/server.ts';
import { arrayOf, inPath, integer, operation, orderSchema, orders, specOf } from '../support/specs.ts';
import { workspace } from '../support/workspace.ts';

const shop = specOf({
  'GET /orders': operation('listOrders', { returns: arrayOf(orderSchema) }),
  'GET /orders/{id}': operation('getOrder', { parameters: [inPath('id', integer)], returns: orderSchema }),
});

function shopWorkspace() {
  const space = workspace();
  space.write('spec.json', shop);
  return space;
}

test('tools shows each tool with its cost and the reason for its shim', async () => {
  const { status, stdout } = await shopWorkspace().shimwright(['tools', 'spec.json']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^list_orders +list +\d+ +GET \/orders\n {2}- a collection: .*\(inference\)/m);
  expect(stdout).toMatch(/^get_order_batch +batch +\d+ +GET \/orders\/\{id\}\n {2}- one item a call/m);
  expect(stdout).toMatch(/shop has 4 tools\. In direct mode their list costs about [\d,]+ tokens/);
});

test('call prints a result on stdout, and a tool error on stderr with status 1', async () => {
  const { url } = await mockApi(({ path }) =>
    path === '/orders' ? orders(9) : jsonAnswer({}, { status: 404 }),
  );
  const space = shopWorkspace();
  const call = (tool, args) =>
    space.shimwright(['call', 'spec.json', tool, '--args', JSON.stringify(args)], {
      env: { SHOP_MCP_BASE_URL: url },
    });

  const counted = await call('list_orders_aggregate', {});
  expect([counted.status, JSON.parse(counted.stdout).matched]).toEqual([0, 9]);
  expect(await call('get_order', { id: 99 })).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('404'),
  });
});

test.each([
  [[], /Name a command/],
  [['tools', 'spec.json', '--incldue', 'x'], /incldue/],
  [['tools', 'spec.json', '--include'], /include/],
  [['call', 'spec.json', 'get_ordr'], /nearest is get_order/],
  [['call', 'spec.json', 'get_order', '--args', '{id: 1}'], /--args is not JSON/],
  [['serve', 'spec.json', '--timeout', 'soon'], /--timeout must be a number/],
  [['serve', 'spec.json', '--exclude', '*'], /the selection leaves no operation/],
  [['generate', 'missing.yaml', '--out', 'project'], /missing\.yaml/],
])('%j is exit 2 with a plain message, and writes nothing', async (args, message) => {
  const space = shopWorkspace();
  const { status, stdout, stderr } = await space.shimwright(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(space.dir)).toEqual(['spec.json']);
});

/** A server on stdio that has been asked for an order, by a client with no SDK. */
async function askForOrder(url) {
  const { args } = await serverCommand(shop);
  const child = spawn(process.execPath, [...args, '--base-url', url], { stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => child.kill());
  const clientInfo = { name: 'plain', version: '1' };
  for (const [id, method, params] of [
    [1, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }],
    [2, 'tools/call', { name: 'get_order', arguments: { id: 1 } }],
  ]) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  }
  return child;
}

test('on stdio a message is one line, even to a reader that knows Unicode line ends', async () => {
  const order = { id: 1, note: 'one\u2028two\u2029three\u0085four' };
  const child = await askForOrder((await mockApi(() => order)).url);
  const [, line] = await Array.fromAsync(Readable.from(createInterface({ input: child.stdout })).take(2));
  expect(line).not.toContain('\u0085');
  expect(JSON.parse(JSON.parse(line).result.content[0].text)).toEqual(order);
});

test('on stdio a server exits when its client goes, even in the middle of a call', async () => {
  const { url, requests } = await mockApi(() => new Promise(() => {}));
  const child = await askForOrder(url);
  await vi.waitFor(() => expect(requests).toHaveLength(1), 30_000);
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('on stdio a message over the limit ends the server with the reason', async () => {
  const { args } = await serverCommand(shop);
  const child = spawn(process.execPath, [...args, '--max-body-bytes', '100']);
  child.stdin.write('x'.repeat(101));
  const [log, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, log]).toEqual([1, expect.stringContaining('--max-body-bytes')]);
});

import { EventEmitter, once } from 'node:events';
import { connect } from 'node:net';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectHttp, host, post } from '../support/hosted.ts';
import { mockApi } from '../support/mock-api.ts';
import { serverCommand, toolCaller } from '../support/server.ts';
import { arrayOf, operation, orderSchema, orders, specOf } from '../support/specs.ts';

const shop = specOf({ 'GET /orders': operation('listOrders', { returns: arrayOf(orderSchema) }) });

async function hostShop({ run = [], env, api = () => orders(12) } = {}) {
  const upstream = await mockApi(api);
  const { args } = await serverCommand(shop);
  return { requests: upstream.requests, ...(await host([...args, '--base-url', upstream.url, ...run], env)) };
}

test('old and new clients are served on loopback, and each call is logged without its payload', async () => {
  const { url, log } = await hostShop();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  const modern = new Client({ name: 'new', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  onTestFinished(() => modern.close());
  await modern.connect(new StreamableHTTPClientTransport(new URL(url)));
  expect(modern.getNegotiatedProtocolVersion()).toBe('2026-07-28');

  const where = [{ field: 'customer', op: 'eq', value: 'Customer 3' }];
  for (const client of [await connectHttp(url), toolCaller(modern)]) {
    expect(await client.call('list_orders', { where })).toMatchObject({ matched: 1, complete: true });
  }

  const calls = () =>
    log()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ event }) => event === 'call');
  await vi.waitFor(() => expect(calls()).toHaveLength(2));
  expect(calls()[0]).toMatchObject({
    tool: 'list_orders',
    outcome: 'ok',
    upstreamRequests: 1,
    durationMs: expect.any(Number),
  });
  expect(log()).not.toContain('Customer');
});

test('Host, Origin, path, method and body are checked', async () => {
  const run = [
    '--allowed-host',
    'mcp.internal',
    '--allowed-origin',
    'https://app.internal',
    '--max-body-bytes',
    '500',
  ];
  const { url } = await hostShop({ run });
  const cases = [
    [200, {}],
    [200, { headers: { host: 'MCP.internal:8443' } }],
    [403, { headers: { host: 'rebound.invalid' } }],
    [403, { headers: { host: 'rebound.invalid@localhost' } }],
    [403, { headers: { origin: 'http://app.internal' } }],
    [403, { headers: { origin: 'null' } }],
    [405, { method: 'GET' }],
    [400, { body: '{' }],
    [200, { body: '\uFEFF{"jsonrpc":"2.0","id":1,"method":"ping"}' }],
    [413, { body: ' '.repeat(501) }],
    [413, { body: ' '.repeat(501), headers: { 'transfer-encoding': 'chunked' } }],
    [415, { headers: { 'content-type': 'text/plain' } }],
  ];
  for (const [status, request] of cases)
    expect((await post(url, request)).status, JSON.stringify(request)).toBe(status);

  const preflight = await post(url, { method: 'OPTIONS', headers: { origin: 'https://app.internal' } });
  expect([preflight.status, preflight.headers['access-control-allow-origin']]).toEqual([
    204,
    'https://app.internal',
  ]);
  expect((await post(url.replace('/mcp', '/sse'), { method: 'GET' })).status).toBe(404);
});

test('a client that is still sending learns that its request is too large, and one that leaves is no failure', async () => {
  const { url, log } = await hostShop({ run: ['--max-body-bytes', '5000'] });
  const client = await connectHttp(url);
  const cursor = 'x'.repeat(2 ** 23);
  for (let attempt = 0; attempt < 5; attempt++) {
    await expect(client.attempt('list_orders', { cursor })).rejects.toThrow('--max-body-bytes');
  }

  const { hostname, port } = new URL(url);
  connect(port, hostname)
    .end('POST /mcp HTTP/1.1\r\nhost: localhost\r\ncontent-length: 50\r\n\r\n{')
    .resume();
  await vi.waitFor(() => expect(log()).toContain('The client left'), 30_000);
  expect(log()).not.toContain('"status":500');
});

test('the access token is needed for all but /healthz, and goes no further', async () => {
  const token = 'a-token-for-this-endpoint';
  const { url, requests, log } = await hostShop({ env: { SHOP_MCP_ACCESS_TOKEN: token } });
  expect((await fetch(url.replace('/mcp', '/healthz'))).status).toBe(200);
  expect(await post(url)).toMatchObject({
    status: 401,
    headers: { 'www-authenticate': 'Bearer realm="mcp"' },
  });
  expect((await post(url, { headers: { authorization: `Bearer ${token}x` } })).status).toBe(401);

  const client = await connectHttp(url, { authorization: `Bearer ${token}`, cookie: 'mine=private' });
  expect((await client.call('list_orders_aggregate')).matched).toBe(12);
  expect(JSON.stringify(requests.map(({ headers }) => headers)) + log()).not.toMatch(/a-token-for|private/);
});

test('it does not start on another address without authentication', async () => {
  await expect(hostShop({ run: ['--host', '0.0.0.0'] })).rejects.toThrow(/exit 2: .*SHOP_MCP_ACCESS_TOKEN/);
});

test("a caller's rate is limited, and messages sent together each count", async () => {
  const { url } = await hostShop({ run: ['--caller-rate-limit', '4'] });
  const pings = [1, 2, 3].map((id) => ({ jsonrpc: '2.0', id, method: 'ping' }));
  expect((await post(url, { body: JSON.stringify(pings) })).status).toBe(200);
  expect((await post(url)).status).toBe(200);
  expect(await post(url)).toMatchObject({
    status: 429,
    headers: { 'retry-after': expect.stringMatching(/^\d+$/) },
  });
});

test('SIGTERM closes the port and lets a call in flight finish', async () => {
  const upstream = new EventEmitter();
  const { url, child, exited, requests } = await hostShop({
    api: () => once(upstream, 'release').then(() => orders(5)),
  });
  const pending = (await connectHttp(url)).call('list_orders_aggregate');
  await vi.waitFor(() => expect(requests).toHaveLength(1), 30_000);
  child.kill('SIGTERM');
  await vi.waitFor(
    () => expect(post(url, { headers: { connection: 'close' } })).rejects.toThrow(/ECONNREFUSED/),
    30_000,
  );
  upstream.emit('release');
  expect((await pending).matched).toBe(5);
  expect(await exited).toEqual([0, null]);
});

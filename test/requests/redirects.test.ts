import { expect, test } from 'vitest';
import { Secrets } from '../../src/runtime/http/auth/secrets.ts';
import { nextHop } from '../../src/runtime/http/redirects.ts';
import { startQuickly } from '../support/in-process.ts';
import { answer, mockApi, redirect } from '../support/mock-api.ts';
import { inTurn, SECRET, secured } from './support.ts';

const spec = secured({
  header: { type: 'apiKey', in: 'header', name: 'X-Key' },
  query: { type: 'apiKey', in: 'query', name: 'k' },
});
const settings = {
  env: { SHOP_MCP_AUTH_HEADER: SECRET, SHOP_MCP_AUTH_QUERY: 'query-key-1' },
  run: ['--header', 'X-Tenant: t'],
};
const start = (...answers) => startQuickly(spec, { ...settings, api: inTurn(...answers) });
const seen = ({ requests }) =>
  requests.map(({ method, target, text }) => `${method} ${target} ${text}`.trim());

test('on the same origin, credentials go along', async () => {
  const server = await start(redirect('/v2/stock?a=1'));
  await server.call('get_stock');
  expect(server.requests[1]).toMatchObject({
    target: '/v2/stock?a=1&k=query-key-1',
    headers: { 'x-key': SECRET },
  });
});

test('another origin gets none, nor does a request that it sends back', async () => {
  const other = await mockApi(() => redirect(`${server.url}/back`));
  const server = await start(redirect(`${other.url}/file?k=query-key-1&sig=abc`));
  await server.call('get_stock');
  expect([other.requests[0].target, server.requests[1].target]).toEqual(['/file?sig=abc', '/back']);
  for (const { headers } of [other.requests[0], server.requests[1]]) {
    expect(Object.keys(headers).sort()).toEqual([
      'accept',
      'accept-encoding',
      'connection',
      'host',
      'user-agent',
    ]);
  }
});

test('a write is sent on by 307, and its result is fetched after 303', async () => {
  const server = await start(redirect('/v2/stock', 307), redirect('/stock/9', 303));
  await server.call('add_stock', { body: { n: 1 } });
  expect(seen(server)).toEqual([
    'POST /stock?k=query-key-1 {"n":1}',
    'POST /v2/stock?k=query-key-1 {"n":1}',
    'GET /stock/9?k=query-key-1',
  ]);
});

test('a redirect never passes for success, or takes a write elsewhere', async () => {
  const other = await mockApi();
  const server = await start(
    redirect('/v2/stock', 301),
    redirect('/stock/'),
    redirect(`${other.url}/stock`, 308),
    redirect('/users/sign_in'),
    redirect('/stock/9', 303),
    answer('', { status: 404 }),
  );
  expect(await server.failure('add_stock')).toMatch(/301.*not sent twice/);
  expect(await server.failure('add_stock')).toMatch(/302.*not sent twice/);
  expect(await server.failure('add_stock')).toMatch(/308.*another origin/);
  expect(await server.failure('get_stock')).toMatch(/login page/);
  expect(await server.failure('add_stock')).toMatch(/404.*outcome is unknown/s);
  expect([server.requests.length, other.requests.length]).toEqual([6, 0]);
});

test('a loop ends', async () => {
  const server = await startQuickly(spec, { api: () => redirect('/stock') });
  expect(await server.failure('get_stock')).toMatch(/after 10 others/);
});

test("a remote API can't point the server at its own machine", () => {
  const request = { method: 'GET', origin: 'https://shop.test', path: '/stock', query: [], headers: {} };
  const hopTo = (location) => () =>
    nextHop({ request, isRead: true }, { status: 302, headers: { location } }, new Secrets());
  expect(hopTo('http://localhost:9/')).toThrow(/local address/);
  expect(hopTo('http://2130706433/')).toThrow(/local address/);
  expect(hopTo('file:///notes.txt')).toThrow(/only http/);
  expect(hopTo('https://cdn.shop.test/')().isForeign).toBe(true);
});

import { expect, test } from 'vitest';
import { chooseBaseUrl } from '../../src/analysis/servers.ts';
import { startQuickly } from '../support/in-process.ts';
import { operation, specOf } from '../support/specs.ts';
import { SECRET, secured, stock } from './support.ts';

const FILE = '/specs/shop.json';

test.each([
  [['http://shop.test/v1', 'https://shop.test/v1/'], FILE, { url: 'https://shop.test/v1' }],
  [['https://example.com', 'https://shop.test'], FILE, { url: 'https://shop.test' }],
  [['//shop.test/v1'], FILE, { url: 'https://shop.test/v1' }],
  [['shop.test:8443/v1'], FILE, { url: 'https://shop.test:8443/v1' }],
  [['//localhost:8080'], FILE, { url: 'http://localhost:8080' }],
  [['https://me:pw@shop.test'], FILE, { url: 'https://shop.test' }],
  [['{scheme}://{region}.shop.test'], FILE, { url: 'https://eu.shop.test' }],
  [['https://{tenant}.shop.test'], FILE, { url: 'https://tenant.shop.test', placeholder: true }],
  [['https://{unset}.shop.test'], FILE, { url: 'https://{unset}.shop.test', placeholder: true }],
  [['https://your-company.shop.test'], FILE, { url: 'https://your-company.shop.test', placeholder: true }],
  [['/v1'], FILE, { url: '/v1' }],
  [[], FILE, undefined],
  [['/v1'], 'http://shop.test/docs/spec.json', { url: 'http://shop.test/v1', typed: true }],
  [['//shop.test/v1'], 'http://shop.test/spec.json', { url: 'http://shop.test/v1', typed: true }],
  [[], 'http://shop.test/docs/spec.json', { url: 'http://shop.test', typed: true }],
])('servers %j in %s', (urls, source, expected) => {
  const variables = {
    scheme: { default: 'http', enum: ['http', 'https'] },
    region: { default: 'eu' },
    tenant: { default: 'tenant' },
  };
  const servers = urls.map((url) => ({
    url,
    variables: Object.fromEntries(Object.entries(variables).filter(([name]) => url.includes(`{${name}}`))),
  }));
  expect(chooseBaseUrl(servers, { source, servers })).toEqual(expected);
});

test("an operation's relative server is on the API's host, and --base-url replaces both", async () => {
  const operations = { ...stock, 'GET /logo': operation('getLogo', { servers: [{ url: '/assets' }] }) };
  const own = await startQuickly((url) => specOf(operations, { servers: [{ url: `${url}/v1` }] }));
  await own.call('get_logo');
  const typed = await startQuickly(() => specOf(operations), {
    run: ['--base-url', `${own.url.replace('//', '//me:p%40ss@')}/v2/?site=3`],
  });
  await typed.call('get_logo');
  expect(own.requests.map(({ target }) => target)).toEqual(['/assets/logo', '/v2/logo?site=3']);
  expect(own.requests[1].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
});

test.each([
  [[], /does not say which host/],
  [[{ url: '/v1' }], /does not say which host/],
  [[{ url: 'https://shop.invalid' }], /is a placeholder/],
  [[{ url: 'http://shop.test' }], /is plain http, so no credential is sent/],
])('with servers %j, a call names --base-url', async (servers, reason) => {
  const spec = () => secured({ login: { type: 'http', scheme: 'bearer' } }, undefined, { servers });
  const server = await startQuickly(spec, { env: { SHOP_MCP_AUTH_LOGIN: SECRET } });
  const message = await server.failure('get_stock');
  expect(message).toMatch(reason);
  expect(message).toContain('--base-url (or SHOP_MCP_BASE_URL)');
});

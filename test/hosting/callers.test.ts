import { setTimeout as sleep } from 'node:timers/promises';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { expect, test } from 'vitest';
import { connectHttp, host, post } from '../support/hosted.ts';
import { jsonAnswer, mockApi } from '../support/mock-api.ts';
import { serverCommand } from '../support/server.ts';
import { arrayOf, inPath, operation, orderSchema, orders, specOf } from '../support/specs.ts';

const parameters = [inPath('id')];
const shop = specOf(
  {
    'GET /me': operation('getProfile'),
    'GET /orders': operation('listOrders', { returns: arrayOf(orderSchema) }),
    'GET /orders/{id}': operation('getOrder', { parameters, returns: orderSchema }),
    'DELETE /orders/{id}': operation('deleteOrder', { parameters }),
  },
  {
    components: { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } },
    security: [{ key: [] }],
  },
);

async function hostWithOAuth(compile) {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  const retired = await generateKeyPair('ES256');
  const keys = [await exportJWK(retired.publicKey), await exportJWK(publicKey)];
  const issuer = await mockApi(({ path, origin }) => {
    if (path === '/keys') return { keys };
    const isMetadata = path === '/.well-known/openid-configuration';
    return isMetadata ? { issuer: origin, jwks_uri: `${origin}/keys` } : jsonAnswer({}, { status: 404 });
  });
  const upstream = await mockApi(() => orders(3));
  const { args } = await serverCommand(shop, { compile });
  const { url } = await host([...args, '--base-url', upstream.url, '--oauth-issuer', issuer.url]);

  const valid = { iss: issuer.url, aud: url, sub: 'user-1', exp: Date.now() / 1000 + 600, scope: 'mcp:read' };
  const bearer = async (changes, key = privateKey) => {
    const token = await new SignJWT({ ...valid, ...changes }).setProtectedHeader({ alg: 'ES256' }).sign(key);
    return { authorization: `Bearer ${token}` };
  };
  return { url, issuer: issuer.url, requests: upstream.requests, valid, bearer };
}

test('OAuth: a token with the wrong audience, issuer, expiry, key or scope is refused', async () => {
  const { url, issuer, valid, bearer } = await hostWithOAuth();
  const cases = [
    [200, await bearer({})],
    [200, await bearer({ scope: undefined, scp: ['mcp:read'] })],
    [401, await bearer({ aud: 'https://other.invalid/mcp' })],
    [401, await bearer({ aud: undefined })],
    [401, await bearer({ iss: 'https://other.invalid' })],
    [401, await bearer({ exp: Date.now() / 1000 - 60 })],
    [401, await bearer({ exp: undefined })],
    [401, await bearer({}, (await generateKeyPair('ES256')).privateKey)],
    [401, { authorization: `Bearer ${new UnsecuredJWT(valid).encode()}` }],
    [403, await bearer({ scope: 'profile' })],
  ];
  const statuses = await Promise.all(cases.map(async ([, headers]) => (await post(url, { headers })).status));
  expect(statuses).toEqual(cases.map(([status]) => status));

  const [, metadataUrl] = /resource_metadata="([^"]+)"/.exec((await post(url)).headers['www-authenticate']);
  expect(await (await fetch(metadataUrl)).json()).toMatchObject({
    resource: url,
    authorization_servers: [issuer],
  });
});

test('OAuth: scopes govern tools, shims and resources, and the token never goes upstream', async () => {
  const { url, requests, bearer } = await hostWithOAuth();
  const reader = await connectHttp(url, await bearer({}));
  const writer = await connectHttp(url, await bearer({ scope: 'mcp:write' }));
  expect(Object.keys(await reader.tools())).not.toContain('delete_order');
  expect(Object.keys(await writer.tools())).toEqual(['delete_order']);

  const message = { method: 'tools/call', params: { name: 'delete_order', arguments: { id: '1' } } };
  const { status, headers } = await post(url, { headers: await bearer({}), message });
  expect([status, headers['www-authenticate']]).toEqual([
    403,
    expect.stringContaining('scope="mcp:read mcp:write"'),
  ]);
  await expect(writer.attempt('list_orders_aggregate')).rejects.toThrow(/mcp:read/);
  const [{ uriTemplate }] = (await reader.client.listResourceTemplates()).resourceTemplates.filter(
    (template) => template.uriTemplate.includes('{id}'),
  );
  await expect(writer.client.readResource({ uri: uriTemplate.replace('{id}', '1') })).rejects.toThrow(
    'Resource not found',
  );
  expect(requests).toEqual([]);

  await writer.call('delete_order', { id: '1' });
  expect(requests.map(({ method, headers }) => [method, headers.authorization])).toEqual([
    ['DELETE', undefined],
  ]);
});

test('OAuth: discovery is no way round a scope', async () => {
  const { url, requests, bearer } = await hostWithOAuth(['--mode', 'discovery']);
  const reader = await connectHttp(url, await bearer({}));
  expect(Object.keys(await reader.tools())).toEqual(['search_tools', 'describe_tool', 'call_read_tool']);
  expect((await reader.attempt('search_tools', { query: 'delete an order' })).text).not.toContain(
    'delete_order',
  );
  expect(await reader.failure('call_read_tool', { name: 'delete_order', args: { id: '1' } })).toContain(
    'no tool named "delete_order"',
  );
  await expect(
    reader.attempt('call_delete_tool', { name: 'delete_order', args: { id: '1' } }),
  ).rejects.toThrow('needs a token with the scope mcp:read mcp:write');
  expect(requests).toEqual([]);
});

test('concurrent callers each reach the API as themselves, and nobody as the server', async () => {
  const users = { 'key-of-the-first': 'first', 'key-of-the-second': 'second' };
  const upstream = await mockApi(async ({ headers }) => {
    await sleep(5);
    return { user: users[headers['x-key']] };
  });
  const { args } = await serverCommand(shop);
  const run = ['--base-url', upstream.url, '--credential-header', 'key=X-User-Key'];
  const { url, log } = await host([...args, ...run], { SHOP_MCP_AUTH_KEY: 'key-of-the-server' });

  await Promise.all(
    Object.entries(users).map(async ([key, user]) => {
      const client = await connectHttp(url, { 'x-user-key': key, 'x-key': 'not-a-named-header' });
      const profiles = await Promise.all(Array.from({ length: 20 }, () => client.call('get_profile')));
      expect(profiles).toEqual(Array(20).fill({ user }));
    }),
  );
  await expect(connectHttp(url)).rejects.toThrow(/x-user-key/);
  expect(upstream.requests).toHaveLength(40);
  expect(log()).not.toContain('key-of-the');
});

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import { inFlightGauge, jsonAnswer, mockApi, redirect } from '../support/mock-api.ts';
import { operation } from '../support/specs.ts';
import { inTurn, secured } from './support.ts';

const CLIENT = {
  SHOP_MCP_AUTH_LOGIN_CLIENT_ID: 'shop',
  SHOP_MCP_AUTH_LOGIN_CLIENT_SECRET: 'client-secret-1',
};

function specWith(tokenUrl, more) {
  const flows = { clientCredentials: { tokenUrl, scopes: { read: '', admin: '' } } };
  return secured({ login: { type: 'oauth2', flows } }, [{ login: ['read'] }], more);
}

/** An API that issues its own tokens and takes only the latest. `grant` may answer in its place. */
async function start(env, grant = () => ({}), spec = specWith('/token')) {
  const state = { issued: 0, revoked: false, forms: [] };
  const api = async ({ path, text, headers }) => {
    if (path !== '/token') {
      const isValid = !state.revoked && headers.authorization === `Bearer access-token-${state.issued}`;
      return isValid ? { seen: headers.authorization } : jsonAnswer({}, { status: 401 });
    }
    const form = Object.fromEntries(new URLSearchParams(text));
    state.forms.push(form);
    await sleep(10);
    const { error, ...more } = grant(form, state);
    if (error) return jsonAnswer({ error, error_description: text }, { status: 400 });
    state.revoked = false;
    return { access_token: `access-token-${++state.issued}`, ...more };
  };
  return { state, ...(await startQuickly(spec, { api, env })) };
}

const together = (server, tool) => Promise.all([1, 2, 3, 4, 5].map(() => server.call(tool)));

test('concurrent calls share one token and one renewal, writes too', async () => {
  const server = await start(CLIENT);
  expect((await together(server, 'get_stock'))[0]).toEqual({ seen: 'Bearer [redacted]' });
  expect(server.state.forms).toEqual([{ grant_type: 'client_credentials', scope: 'read' }]);
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('shop:client-secret-1')}`);
  server.state.revoked = true;
  await together(server, 'add_stock');
  expect(server.state.issued).toBe(2);
});

test('a token is renewed before it expires, with the latest refresh token', async () => {
  const env = { SHOP_MCP_AUTH_LOGIN_CLIENT_ID: 'shop', SHOP_MCP_AUTH_LOGIN_REFRESH_TOKEN: 'refresh-0' };
  const server = await start(env, (_, { issued }) => ({
    refresh_token: `refresh-${issued + 1}`,
    expires_in: 0.01,
  }));
  await server.call('get_stock');
  await sleep(20);
  await server.call('get_stock');
  expect(server.state.forms).toEqual(
    [0, 1].map((n) => ({ grant_type: 'refresh_token', refresh_token: `refresh-${n}`, client_id: 'shop' })),
  );
  expect(server.requests).toHaveLength(4);
});

test("a server that wants the client's login in the body, and no scope, gets that", async () => {
  const server = await start(CLIENT, (form) => ({
    error: form.client_secret ? form.scope && 'invalid_scope' : 'invalid_client',
  }));
  await server.call('get_stock');
  expect(server.state.forms.at(-1)).toEqual({
    grant_type: 'client_credentials',
    client_id: 'shop',
    client_secret: 'client-secret-1',
  });
});

test('a refusal names the variables and not the secret, and is not remembered', async () => {
  let error = 'invalid_client';
  const server = await start(CLIENT, () => ({ error }));
  const message = await server.failure('get_stock');
  expect(message).toMatch(/invalid_client.*\nCheck SHOP_MCP_AUTH_LOGIN_CLIENT_ID/);
  expect(message).not.toContain('client-secret-1');
  error = undefined;
  await server.call('get_stock');
});

test("a token URL on the spec's own server moves with --base-url", async () => {
  const server = await start(
    CLIENT,
    undefined,
    specWith('https://shop.invalid/token', { servers: [{ url: 'https://shop.invalid/v1' }] }),
  );
  await server.call('get_stock');
  expect(server.state.issued).toBe(1);
});

test.each([
  ['https://login.shop.invalid/token', 'is a placeholder'],
  ['http://login.shop.test/token', 'is plain http'],
])('no secret goes to %s', async (tokenUrl, reason) => {
  const server = await start(CLIENT, undefined, specWith(tokenUrl));
  expect(await server.failure('get_stock')).toContain(
    `${reason}, so no secret is sent to it. Set SHOP_MCP_AUTH_LOGIN_TOKEN_URL.`,
  );
});

test('token requests keep to the concurrency and rate limits', async () => {
  const spec = specWith('/token');
  spec.paths['/open'] = { get: operation('getOpen', { security: [] }) };
  const starts = [];
  const gauge = inFlightGauge(() => {
    starts.push(performance.now());
    return sleep(20, { access_token: 'access-token-1' });
  });
  const api = gauge.handle;
  const narrow = await startQuickly(spec, { api, env: CLIENT, run: ['--concurrency', '1'] });
  await Promise.all([together(narrow, 'get_open'), together(narrow, 'get_stock')]);
  expect([gauge.most, starts.length]).toEqual([1, 11]);

  const slow = await startQuickly(spec, { api, env: CLIENT, run: ['--rate-limit', '5'] });
  const before = performance.now();
  await slow.call('get_stock');
  expect(starts.at(-1) - before).toBeGreaterThan(190);
});

test('a busy token endpoint is asked again, but a refresh token that may be spent is not resent', async () => {
  const busy = jsonAnswer({}, { status: 503 });
  const granted = { access_token: 'access-token-1' };
  const client = await startQuickly(specWith('/token'), { api: inTurn(busy, granted), env: CLIENT });
  expect(await client.call('get_stock')).toEqual({ ok: true });

  const env = { SHOP_MCP_AUTH_LOGIN_REFRESH_TOKEN: 'refresh-0' };
  const limited = jsonAnswer({}, { status: 429, headers: { 'retry-after': '600' } });
  const user = await startQuickly(specWith('/token'), { api: inTurn(busy, limited), env });
  expect(await user.failure('get_stock')).toMatch(/answered 503.*Try again later/s);
  expect(await user.failure('get_stock')).toMatch(/answered 429.*Try again later/s);
  expect(user.requests).toHaveLength(2);
});

test('a failing token endpoint shows no secret, and sends none on', async () => {
  const elsewhere = await mockApi();
  const env = { ...CLIENT, SHOP_MCP_AUTH_LOGIN_REFRESH_TOKEN: 'zebra~*(1/+ 9)' };
  const echo = ({ text, headers }) => ({ text, login: headers.authorization, url: encodeURIComponent(text) });
  const api = inTurn(
    (request) => jsonAnswer({ error: 'invalid_grant', ...echo(request) }, { status: 400 }),
    jsonAnswer({ access_token: 'zebra-access-1' }, { status: 403 }),
    { token: 'zebra-access-2' },
    redirect(elsewhere.url, 307),
  );
  const server = await startQuickly(specWith('/token'), { api, env });
  for (const status of [400, 403, 200, 307]) {
    const message = await server.failure('get_stock');
    expect(message).toContain(`answered ${status}`);
    expect(message).not.toMatch(new RegExp(`zebra|${btoa('shop:client-secret-1').slice(0, 12)}`));
  }
  expect(elsewhere.requests).toEqual([]);
});

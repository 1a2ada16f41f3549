import { describe, expect, test } from 'vitest';
import { startInProcess, startQuickly } from '../support/in-process.ts';
import { jsonAnswer } from '../support/mock-api.ts';
import { inHeader, inPath, inQuery, objectOf, operation, specOf, string } from '../support/specs.ts';
import { callerWith, SECRET, secured } from './support.ts';

const key = (place, name, description) => ({ type: 'apiKey', in: place, name, description });
const bearer = { type: 'http', scheme: 'bearer' };
const basic = { type: 'http', scheme: 'basic' };
const refused = () => jsonAnswer({ message: 'Who are you?' }, { status: 401 });

async function firstRequest(spec, settings, args) {
  const server = await startQuickly(spec, settings);
  await server.call('get_stock', args);
  return server.requests[0];
}

test.each([
  ['a bearer token', bearer, 'abc', 'Bearer abc'],
  ['a token pasted with its prefix and a line break', bearer, 'Bearer abc\n', 'Bearer abc'],
  ['a login', basic, 'zoë:a:b', `Basic ${Buffer.from('zoë:a:b').toString('base64')}`],
  [
    'a prefix named in prose',
    key('header', 'Authorization', 'Keys must be prefixed with "token".'),
    'abc',
    'token abc',
  ],
  [
    'a prefix shown in an example',
    key('header', 'Authorization', 'Send `Authorization: Key <your key>`'),
    'abc',
    'Key abc',
  ],
  ['a key with no prefix', key('header', 'Authorization', 'Your key, without a Bearer prefix'), 'abc', 'abc'],
])('%s', async (_, scheme, value, expected) => {
  const { headers } = await firstRequest(secured({ login: scheme }), { env: { SHOP_MCP_AUTH_LOGIN: value } });
  expect(headers.authorization).toBe(expected);
});

test('the alternative that is set in full is sent, with any supplement and nothing else', async () => {
  const schemes = {
    id: key('header', 'X-Id'),
    secret: key('header', 'X-Secret'),
    OAuth2: key('cookie', 'sid'),
    spare: key('query', 'k'),
    sudo: key('query', 'sudo'),
  };
  const spec = secured(schemes, [{ id: [], secret: [] }, { OAuth2: [] }, { spare: [] }, { sudo: [] }]);
  const env = {
    SHOP_MCP_AUTH_ID: 'i',
    SHOP_MCP_AUTH_OAUTH2: 'c=',
    SHOP_MCP_AUTH_SPARE: 's',
    SHOP_MCP_AUTH_SUDO: 'ann',
  };
  const { headers, target } = await firstRequest(spec, { env });
  expect([headers['x-id'], headers.cookie, target]).toEqual([undefined, 'sid=c=', '/stock?sudo=ann']);
});

test('schemes that are never applied are sent, but not to an operation declared public', async () => {
  const securitySchemes = { id: key('header', 'X-Id'), secret: key('query', 'secret') };
  const spec = specOf(
    { 'GET /stock': operation('getStock'), 'GET /ping': operation('ping', { security: [] }) },
    { components: { securitySchemes } },
  );
  const server = await startQuickly(spec, { env: { SHOP_MCP_AUTH_ID: 'i', SHOP_MCP_AUTH_SECRET: 'a&b' } });
  await server.call('get_stock');
  await server.call('ping');
  expect(server.requests.map(({ headers, target }) => [headers['x-id'], target])).toEqual([
    ['i', '/stock?secret=a%26b'],
    [undefined, '/ping'],
  ]);
});

test('an operation that the spec is silent about gets the login once the API asks for it', async () => {
  const operations = {
    'GET /stock': operation('getStock'),
    'GET /me': operation('me', { security: [{ login: [] }] }),
  };
  const server = await startQuickly(
    specOf(operations, { components: { securitySchemes: { login: bearer } } }),
    {
      env: { SHOP_MCP_AUTH_LOGIN: 'abc' },
      api: ({ headers }) => (headers.authorization ? { ok: true } : refused()),
    },
  );
  await server.call('get_stock');
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, 'Bearer abc']);
});

describe('credentials that the spec declares as plain inputs', () => {
  test('parameters leave the tool, and others of a like name stay', async () => {
    const parameters = [
      inQuery('api_key', string, { required: true }),
      inHeader('X-Shop-Access-Token'),
      inQuery('token', string, { description: 'The token of the next page' }),
      inQuery('key'),
      inHeader('Idempotency-Key'),
    ];
    const server = await startQuickly(specOf({ 'PUT /stock': operation('putStock', { parameters }) }), {
      env: { SHOP_MCP_AUTH_API_KEY: 'k', SHOP_MCP_AUTH_X_SHOP_ACCESS_TOKEN: 't' },
    });
    expect(Object.keys((await server.tools()).put_stock.inputSchema.properties)).toEqual([
      'token',
      'key',
      'Idempotency_Key',
    ]);
    await server.call('put_stock');
    expect(server.requests[0]).toMatchObject({
      target: '/stock?api_key=k',
      headers: { 'x-shop-access-token': 't' },
    });
  });

  test.each([
    [
      'path',
      (name) => [`POST /{apiKey}/${name}`, operation(name, { parameters: [inPath('apiKey')] })],
      { target: '/k%2F1/a' },
    ],
    [
      'body',
      (name) => [
        `POST /${name}`,
        operation(name, { accepts: objectOf({ apiKey: string, n: string }, { required: ['apiKey'] }) }),
      ],
      { text: '{"apiKey":"k/1"}' },
    ],
  ])('so does a key in every %s', async (_, define, expected) => {
    const server = await startQuickly(specOf(Object.fromEntries(['a', 'b', 'c'].map(define))), {
      env: { SHOP_MCP_AUTH_API_KEY: 'k/1' },
    });
    expect(JSON.stringify((await server.tools()).a.inputSchema)).not.toContain('apiKey');
    await server.call('a');
    expect(server.requests[0]).toMatchObject(expected);
  });
});

describe('the config', () => {
  const env = { SHOP_MCP_AUTH_LOGIN: 'abc' };

  test('defines a scheme that the spec lacks, or moves one', async () => {
    const bare = specOf({ 'GET /stock': operation('getStock') });
    const defined = await firstRequest(bare, {
      env,
      config: { auth: { login: { type: 'bearer', prefix: 'SSWS ' } } },
    });
    expect(defined.headers.authorization).toBe('SSWS abc');
    const moved = await firstRequest(secured({ login: bearer }), {
      env,
      config: { auth: { login: { in: 'query', name: 't' } } },
    });
    expect([moved.target, moved.headers.authorization]).toEqual(['/stock?t=abc', undefined]);
  });

  test('is refused for a scheme that it only misspells', async () => {
    const starting = startInProcess(secured({ login: bearer }), {
      config: { auth: { logn: { prefix: 'a ' } } },
    });
    await expect(starting).rejects.toThrow(/"logn".*nearest is "login"/);
  });
});

test('a 401 says which variable to set or check', async () => {
  const spec = secured({ login: basic, token: bearer, otp: key('header', 'X-OTP') }, [
    { login: [] },
    { token: [] },
    { otp: [] },
  ]);
  const messageWith = async (own, env) =>
    (await startQuickly(own, { api: refused, env })).failure('get_stock');
  expect(await messageWith(spec)).toBe(
    `The API answered 401 Unauthorized: {"message":"Who are you?"}\nSet SHOP_MCP_AUTH_LOGIN (as user:password), or SHOP_MCP_AUTH_TOKEN in the server's environment.`,
  );
  expect(await messageWith(spec, { SHOP_MCP_AUTH_TOKEN: SECRET })).toMatch(
    /not accepted. Check SHOP_MCP_AUTH_TOKEN in/,
  );
  expect(await messageWith(specOf({ 'GET /stock': operation('getStock') }))).toMatch(/--header/);
});

test('a 403 asks for a login only when none was sent', async () => {
  const api = () => jsonAnswer({ message: 'Forbidden' }, { status: 403 });
  const messageWith = async (run) =>
    (await startQuickly(specOf({ 'GET /stock': operation('getStock') }), { api, run })).failure('get_stock');
  expect(await messageWith([])).toMatch(/names no credential.*--header/);
  expect(await messageWith(['--header', `X-Key: ${SECRET}`])).toMatch(/may lack the right/);
});

test("callers use their own credentials, never the server's or each other's", async () => {
  const { service, requests } = await startInProcess(secured({ login: bearer }), {
    env: { SHOP_MCP_AUTH_LOGIN: SECRET },
    run: ['--header', 'Authorization: Bearer from-header-1'],
    api: ({ headers }) => ({ seen: headers.authorization }),
  });
  const logins = [{ login: 'ann-token-1' }, { login: 'bob-token-2' }, {}];
  const results = await Promise.all(logins.map((own) => service.callTool('get_stock', {}, callerWith(own))));
  expect(requests.map(({ headers }) => headers.authorization).sort()).toEqual([
    'Bearer ann-token-1',
    'Bearer bob-token-2',
    undefined,
  ]);
  expect(JSON.stringify(results)).not.toContain('-token-');
});

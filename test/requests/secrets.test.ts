import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../src/runtime/http/auth/secrets.ts';
import { startQuickly } from '../support/in-process.ts';
import { answer, mockApi, redirect } from '../support/mock-api.ts';
import { specOf } from '../support/specs.ts';
import { inTurn, SECRET, secured, stock } from './support.ts';

const spec = secured({ login: { type: 'apiKey', in: 'query', name: 'k' } });

test('an echoed secret is masked in every spelling, in results and errors', async () => {
  const escaped = JSON.stringify(SECRET).replace('&', '\\u0026').replace('/', '\\/');
  const api = inTurn(
    ({ target }) => ({ target, plain: SECRET, coded: btoa(SECRET), [SECRET]: 1 }),
    answer(`{"error":${escaped}}`, { status: 400, type: 'application/json' }),
    answer(`${'x'.repeat(688)} ${SECRET}`, { status: 400, type: 'text/plain' }),
  );
  const server = await startQuickly(spec, { api, env: { SHOP_MCP_AUTH_LOGIN: SECRET } });
  const mask = '[redacted]';
  expect(await server.call('get_stock')).toEqual({
    target: `/stock?k=${mask}`,
    plain: mask,
    coded: mask,
    [mask]: 1,
  });
  expect(await server.failure('get_stock')).toContain(`{"error":"${mask}"}`);
  expect(await server.failure('get_stock')).not.toContain('sk/9f');
});

test('short and common values leave data alone, and are masked where they are named', async () => {
  const data = {
    id: 1,
    env: 'production',
    day: '2026-03-01',
    type: 'application/json',
    password: 'admin',
    pin: 4711,
  };
  const headers = [
    'X-Shard: 1',
    'X-Env: production',
    'Env: production',
    'X-Api-Version: 2026-03-01',
    'Accept: application/json',
    'X-Key: 4711',
    `Authorization: Basic ${btoa('admin:password')}`,
  ];
  const api = inTurn(
    data,
    (request) => ({ 'x-key': request.headers['x-key'], login: request.headers.authorization }),
    answer('Bad key 4711', { status: 403 }),
  );
  const server = await startQuickly(specOf(stock), {
    api,
    run: headers.flatMap((header) => ['--header', header]),
  });
  expect(await server.call('get_stock')).toEqual(data);
  expect(await server.call('get_stock')).toEqual({ 'x-key': '***', login: 'Basic [redacted]' });
  expect(await server.failure('get_stock')).toContain('Bad key ***');
});

test('masking keeps JSON valid and no longer, and leaves no secret in a string', async () => {
  const secret = fc.string({ unit: fc.constantFrom(...'n1u0"\\/:,é'), minLength: 8, maxLength: 12 });
  const property = fc.property(secret, fc.jsonValue({ maxDepth: 2 }), fc.string(), (value, other, around) => {
    const secrets = new Secrets();
    secrets.add('x-key', value);
    const text = JSON.stringify({
      echo: around + value + around,
      other,
      escape: `\n${value.slice(1)}`,
      number: Number(value) || 0,
    });
    const masked = secrets.redact(text);
    expect(masked.length).toBeLessThanOrEqual(text.length);
    expect(JSON.parse(masked).echo).not.toContain(value);
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test('a link keeps its own parameters and loses the secret ones', () => {
  const secrets = new Secrets();
  secrets.add('k', '2', true);
  secrets.add('authorization', `Bearer ${SECRET}`);
  const link = `https://me:pw@shop.test/a?page=2&k=2&q=a%20b&t=${encodeURIComponent(SECRET)}`;
  expect(secrets.withoutSecrets(link)).toBe('https://shop.test/a?page=2&q=a%20b');
});

test('a secret stays hidden inside an echoed body or URL, and from another origin', async () => {
  const elsewhere = await mockApi();
  const echoes = [JSON.stringify(SECRET).replace('&', '\\u0026'), JSON.stringify(SECRET).replace('/', '\\/')];
  const onward = ({ target }) => `${elsewhere.url}/?back=${encodeURIComponent(target)}`;
  const api = inTurn(
    (request) => ({ echoes, onward: onward(request), lax: request.target.replace('%2F', '/') }),
    answer(`<p>${SECRET.replace(/\W/g, (mark) => `&#${mark.charCodeAt(0)};`)}</p>`, { status: 400 }),
    (request) => redirect(onward(request)),
  );
  const server = await startQuickly(spec, { api, env: { SHOP_MCP_AUTH_LOGIN: SECRET } });
  expect(JSON.stringify(await server.call('get_stock'))).not.toContain('zebra');
  expect(await server.failure('get_stock')).toContain('Bad Request: [redacted]');
  expect(await server.failure('get_stock')).toMatch(/would carry a credential/);
  expect(elsewhere.requests).toEqual([]);
});

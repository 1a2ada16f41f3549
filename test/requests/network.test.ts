import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer, get } from 'node:https';
import { connect } from 'node:net';
import { generate } from 'selfsigned';
import { expect, onTestFinished, test } from 'vitest';
import { proxyAgent } from '../../src/runtime/http/proxy.ts';
import { startQuickly } from '../support/in-process.ts';
import { mockApi } from '../support/mock-api.ts';
import { startServer } from '../support/server.ts';
import { specOf } from '../support/specs.ts';
import { workspace } from '../support/workspace.ts';
import { stock } from './support.ts';

const certificate = await generate([{ name: 'commonName', value: 'Shop' }], {
  keyType: 'ec',
  algorithm: 'sha256',
  extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
});

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

async function secureApi() {
  const reply = (_, response) => response.setHeader('content-type', 'application/json').end('{"ok":true}');
  const host = await listen(createHttpsServer({ key: certificate.private, cert: certificate.cert }, reply));
  return {
    host,
    url: `https://${host}`,
    trust: ['--ca-file', workspace().write('ca.pem', certificate.cert)],
  };
}

function tunnelTo(url, proxy = createHttpServer()) {
  return proxy.on('connect', (_, client) => {
    const target = connect(new URL(url).port, '127.0.0.1');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    for (const socket of [client, target]) socket.on('error', () => {});
    client.pipe(target).pipe(client);
  });
}

const start = (url, { run = [], env } = {}) =>
  startQuickly(() => specOf(stock), { run: ['--base-url', url, ...run], env });

test('a private authority is trusted only when it is named', async () => {
  const { url, trust } = await secureApi();
  expect(await (await start(url)).failure('add_stock')).toMatch(/^Could not reach.*--ca-file\.$/);
  expect(await (await start(url, { run: trust })).call('add_stock')).toEqual({ ok: true });
});

test('http goes through HTTP_PROXY with its login, unless NO_PROXY lists the host', async () => {
  const [proxy, api] = [await mockApi(), await mockApi()];
  const env = { HTTP_PROXY: proxy.url.replace('//', '//me:pw@') };
  const proxied = await start(api.url, { env });
  await proxied.call('get_stock');
  await proxied.call('add_stock', { body: { n: 1 } });
  expect(proxy.requests.map(({ target, text }) => target + text)).toEqual([
    `${api.url}/stock`,
    `${api.url}/stock{"n":1}`,
  ]);
  expect(proxy.requests[1].headers['proxy-authorization']).toBe(`Basic ${btoa('me:pw')}`);

  for (const no_proxy of ['shop.test, 127.0.0.1', '127.0.0.0/8', '10.0.0.0/8,127.0.0.1:1']) {
    await (await start(api.url, { env: { ...env, no_proxy } })).call('get_stock');
  }
  expect([proxy.requests.length, api.requests.length]).toEqual([3, 2]);
});

test('https is tunnelled through HTTPS_PROXY, once for many calls', async () => {
  const { host, url, trust } = await secureApi();
  const tunnels = [];
  const proxy = tunnelTo(url).on('connect', (request) => tunnels.push(request.url));
  const server = await start(url, { run: trust, env: { HTTPS_PROXY: await listen(proxy) } });
  await server.call('get_stock');
  await server.call('get_stock');
  expect(tunnels).toEqual([host]);
});

test.each([
  ['refuses', (client) => client.end('HTTP/1.1 407 Login needed\r\n\r\n'), /407/],
  ['hangs up', (client) => client.destroy(), /^Could not reach/],
  ['stays silent', (client) => onTestFinished(() => client.destroy()), /timed out.*proxy variables/],
])('a write is known to be unsent when the proxy %s, and its login stays secret', async (_, act, cause) => {
  const { url, trust } = await secureApi();
  const logins = [];
  const proxy = createHttpServer().on('connect', (request, client) => {
    logins.push(request.headers['proxy-authorization']);
    act(client.on('error', () => {}));
  });
  const env = { HTTPS_PROXY: `http://me:z%40ebra7@${await listen(proxy)}` };
  const server = await start(url, { run: [...trust, '--timeout', '0.5'], env });
  const message = await server.failure('add_stock');
  expect(message).toMatch(cause);
  expect(message).not.toMatch(/ebra7|unknown/);
  expect(logins[0]).toBe(`Basic ${btoa('me:z@ebra7')}`);
});

test('a request gets its tunnel only after the handshake, whose reply Node would take for stray bytes', async () => {
  const { url } = await secureApi();
  const env = { HTTPS_PROXY: await listen(tunnelTo(url)) };
  const request = get(url, { agent: proxyAgent(new URL(url), env, {}), ca: certificate.cert });
  const [socket] = await once(request, 'socket');
  expect(socket.authorized).toBe(true);
  const [response] = await once(request, 'response');
  expect(response.resume().statusCode).toBe(200);
});

test('a write that went through a tunnel is not sent again, even where certificates are not checked', async () => {
  let writes = 0;
  const hangUp = (request) => {
    writes++;
    request.socket.destroy();
  };
  const url = `https://${await listen(createHttpsServer({ key: certificate.private, cert: certificate.cert }, hangUp))}`;
  const env = { HTTPS_PROXY: await listen(tunnelTo(url)), NODE_TLS_REJECT_UNAUTHORIZED: '0' };
  const server = await startServer(() => specOf(stock), { run: ['--base-url', url], env });
  expect(await server.failure('add_stock')).toContain('The outcome is unknown');
  expect(writes).toBe(1);
});

test("a tunnel checks the API's certificate", async () => {
  const { url } = await secureApi();
  const server = await start(url, { env: { HTTPS_PROXY: await listen(tunnelTo(url)) } });
  expect(await server.failure('add_stock')).toMatch(/^Could not reach.*--ca-file\.$/);
});

test('a private authority is trusted for an https proxy too', async () => {
  const { url, trust } = await secureApi();
  const proxy = tunnelTo(url, createHttpsServer({ key: certificate.private, cert: certificate.cert }));
  const server = await start(url, { run: trust, env: { HTTPS_PROXY: `https://${await listen(proxy)}` } });
  expect(await server.call('get_stock')).toEqual({ ok: true });
});

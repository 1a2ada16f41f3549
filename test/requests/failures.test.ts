import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { startInProcess, startQuickly } from '../support/in-process.ts';
import { answer, inFlightGauge, jsonAnswer, listenMockApi, WRITTEN } from '../support/mock-api.ts';
import { operation, specOf } from '../support/specs.ts';
import { callerWith, inTurn, stock } from './support.ts';

const spec = specOf({ ...stock, 'GET /restock': operation('restock') });
const config = { operations: { restock: { effect: 'write' } } };
const start = (answers, run) => startQuickly(spec, { api: inTurn(...answers), run, config });
const status = (code, headers) => jsonAnswer({ message: 'No' }, { status: code, headers });
const hangUp = (_, response) => response.destroy() && WRITTEN;
const stall = (type, text) => (_, response) => {
  response.writeHead(200, { 'content-type': type }).write(text);
  return WRITTEN;
};

describe('retries', () => {
  test('a read outlasts a passing fault', async () => {
    const server = await start([status(503), hangUp]);
    expect(await server.call('get_stock')).toEqual({ ok: true });
    expect(server.requests).toHaveLength(3);
  });

  test.each(['add_stock', 'restock'])('%s is never repeated once it may have happened', async (tool) => {
    const server = await start([status(503), hangUp, () => WRITTEN], ['--timeout', '0.2']);
    for (const cause of [/503/, /connection .* broke/, /timed out/]) {
      const message = await server.failure(tool);
      expect(message).toMatch(cause);
      expect(message).toMatch(/outcome is unknown/);
    }
    expect(server.requests).toHaveLength(3);
  });

  test('a write waits out a rate limit', async () => {
    const server = await start([status(429, { 'retry-after': '0.4' })]);
    const startedAt = performance.now();
    await server.call('add_stock');
    expect(performance.now() - startedAt).toBeGreaterThan(390);
    expect(server.requests).toHaveLength(2);
  });

  test("a wait beyond the call's time is left to the agent", async () => {
    const date = 'Sun, 01 Mar 2026 10:00:00 GMT';
    const server = await start([status(429, { date, 'retry-after': date.replace('10:00', '10:05') })]);
    expect(await server.failure('get_stock')).toMatch(/429.*Try again in 300 s/s);
  });

  test('retries count against the budget', async () => {
    const server = await start([status(503), status(503)], ['--max-requests', '2']);
    expect(await server.failure('get_stock')).toMatch(/503/);
    expect(server.requests).toHaveLength(2);
  });

  test('a write that never connected is known not to have happened', async () => {
    const closed = await listenMockApi();
    closed.close();
    const server = await startQuickly(() => spec, { run: ['--base-url', closed.url, '--max-requests', '1'] });
    expect(await server.failure('add_stock')).toMatch(/^Could not reach .*ECONNREFUSED.*--base-url\.$/);
  });

  test('connections are kept, but a write takes none that has been idle', async () => {
    const server = await startQuickly(spec, { api: (_, response) => ({ port: response.socket.remotePort }) });
    const { port } = await server.call('get_stock');
    await sleep(600);
    expect(await server.call('get_stock')).toEqual({ port });
    await sleep(600);
    expect(await server.call('add_stock')).not.toEqual({ port });
  });

  test('a read that is refused its media type asks for any', async () => {
    const server = await start([status(406)]);
    await server.call('get_stock');
    expect(server.requests.map(({ headers }) => headers.accept)).toEqual(['application/json', '*/*']);
  });
});

test("an error has the status, the API's words cut short, and advice", async () => {
  const page = `<html><style>p{}</style><h1>No such shelf</h1>${'<p>at line 1</p>'.repeat(50_000)}`;
  const server = await start([
    answer(page, { status: 404, type: 'text/html' }),
    jsonAnswer({ trace: 'x'.repeat(9000), message: 'Count is negative' }, { status: 422 }),
  ]);
  expect(await server.failure('get_stock')).toMatch(
    /^The API answered 404 Not Found: No such shelf at .{600,700}…\nCheck the ids/,
  );
  expect(await server.failure('add_stock')).toMatch(
    /^The API answered 422 .*Count is negative.*…\nCorrect the arguments/,
  );
});

describe('limits', () => {
  const encoded = (encoding, bytes) =>
    answer(bytes, { type: 'application/json', headers: { 'content-encoding': encoding } });

  test('replies are expanded, and measured once they are', async () => {
    const answers = [
      encoded('gzip', gzipSync('{"n":1}')),
      encoded('br', brotliCompressSync('{"n":2}')),
      encoded('gzip', ''),
      encoded('gzip', gzipSync('{"n":1}').subarray(0, 16)),
      encoded('gzip', gzipSync(Buffer.alloc(5_000_000, 32))),
    ];
    const server = await start(answers, ['--max-response-bytes', '100000']);
    expect([
      await server.call('get_stock'),
      await server.call('get_stock'),
      await server.call('get_stock'),
    ]).toEqual([{ n: 1 }, { n: 2 }, { status: 200 }]);
    expect(await server.failure('get_stock')).toMatch(/compression is damaged/);
    expect(await server.failure('get_stock')).toMatch(/100,000 bytes \(--max-response-bytes\)/);
  });

  test.each([
    ['br', brotliCompressSync],
    ['zstd', zstdCompressSync],
  ])('%s is read whole or not at all', async (encoding, compress) => {
    const lines = Array.from({ length: 50_000 }, (_, n) => `line ${n}`).join('\n');
    const cut = compress(lines).subarray(0, -100);
    const server = await start([encoded(encoding, compress('{"n":1}')), encoded(encoding, cut)]);
    expect(await server.call('get_stock')).toEqual({ n: 1 });
    expect(await server.failure('get_stock')).toMatch(/compression is damaged/);
  });

  test('the timeout covers the body, and the time limit ends a call sooner', async () => {
    const body = stall('application/json', '{');
    expect(await (await start([body], ['--timeout', '0.2'])).failure('add_stock')).toMatch(
      /timed out.*had answered 200, so don't repeat/,
    );
    expect(await (await start([body], ['--max-seconds', '0.5'])).failure('get_stock')).toMatch(
      /--max-seconds/,
    );
  });

  test('a stream that nobody announced gives the whole lines that arrived', async () => {
    const server = await start(
      [stall('application/x-ndjson', '{"n":1}\n{"n":'), stall('text/event-stream', 'data: tick\n\n')],
      ['--timeout', '0.3'],
    );
    const lines = await server.attempt('get_stock');
    expect(lines.texts[0]).toContain('[{"n":1}]');
    expect(lines.text).toMatch(/stream/i);
    expect(JSON.stringify(await server.call('get_stock'))).toContain('tick');
  });

  test('one concurrency limit covers all calls', async () => {
    const gauge = inFlightGauge(() => sleep(40, { ok: true }));
    const server = await startQuickly(spec, { api: gauge.handle, run: ['--concurrency', '3'] });
    await Promise.all(
      Array.from({ length: 12 }, (_, index) => server.call(index % 2 ? 'get_stock' : 'add_stock')),
    );
    expect(gauge.most).toBe(3);
  });

  test('the rate limit spaces requests out', async () => {
    const server = await start([], ['--rate-limit', '20']);
    const startedAt = performance.now();
    await Promise.all(Array.from({ length: 7 }, () => server.call('get_stock')));
    expect(performance.now() - startedAt).toBeGreaterThan(295);
  });

  test('cancelling hangs up, sends nothing that was queued, and frees the slot', async () => {
    let closed = false;
    const hang = (_, response) =>
      response.on('close', () => {
        closed = true;
      }) && WRITTEN;
    const server = await startInProcess(spec, { api: inTurn(hang), run: ['--concurrency', '1'] });
    const controller = new AbortController();
    const call = (tool) => server.service.callTool(tool, {}, callerWith(undefined, controller.signal));
    const running = call('get_stock');
    await vi.waitUntil(() => server.requests.length === 1);
    const queued = call('add_stock');
    await sleep(20);
    controller.abort();
    await Promise.all([running, queued, vi.waitUntil(() => closed)]);
    await server.call('get_stock');
    expect(server.requests.map(({ method }) => method)).toEqual(['GET', 'GET']);
  });
});

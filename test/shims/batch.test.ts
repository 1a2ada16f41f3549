import { expect, test } from 'vitest';
import { times } from '../support/counting.ts';
import { startQuickly } from '../support/in-process.ts';
import { heldRequests, jsonAnswer, NO_TIMEOUTS, WRITTEN } from '../support/mock-api.ts';
import { inPath, integer, objectOf, operation, orderSchema, specOf, string } from '../support/specs.ts';

const parameters = [inPath('shop'), inPath('id', integer)];
const SPEC = specOf({
  'GET /{shop}/orders/{id}': operation('getOrder', { parameters, returns: orderSchema }),
  'PATCH /{shop}/orders/{id}': operation('editOrder', {
    parameters,
    accepts: objectOf({ status: string, customer: string }),
    returns: orderSchema,
  }),
});
const idOf = ({ path }) => Number(path.split('/').at(-1));
const elements = (count) => times(count, (id) => ({ id }));
const start = (api, run = []) => startQuickly(SPEC, { api, run, config: { batchWrites: true } });

test('a batch tells done from failed, unknown and not attempted', async () => {
  const api = (request, response) => {
    if (idOf(request) === 1) return { id: 1 };
    if (idOf(request) === 2) return jsonAnswer({ message: 'Already shipped' }, { status: 409 });
    if (idOf(request) === 3) response.destroy();
    else response.writeHead(204).end();
    return WRITTEN;
  };
  const server = await start(api, ['--max-requests', '4', '--concurrency', '1']);
  const result = await server.call('edit_order_batch', {
    shop: 'a',
    body: { status: 'paid' },
    each: elements(5),
  });
  expect(result).toMatchObject({
    results: [
      { outcome: 'done', data: { id: 1 } },
      { outcome: 'failed', status: 409, error: expect.stringContaining('Already shipped') },
      { outcome: 'unknown' },
      { outcome: 'done', status: 204 },
      { outcome: 'not_attempted', error: expect.stringContaining('--max-requests') },
    ],
    succeeded: 2,
    failed: 1,
    unknown: 1,
    not_attempted: 1,
  });
  expect(server.requests.map(idOf)).toEqual([1, 2, 3, 4]);
});

test('nothing is sent when any element or the select of a write is wrong', async () => {
  const server = await start();
  const args = { shop: 'a', body: { status: 'paid' } };
  const each = [{ id: 1 }, { id: 'x' }, { id: 3, shop: '..' }, { idd: 4 }];
  expect(await server.failure('edit_order_batch', { ...args, each })).toMatch(
    /3 elements.*each\[1\].*each\[2\].*each\[3\]/s,
  );
  expect(
    await server.failure('edit_order_batch', { ...args, each: elements(1), select: ['stats'] }),
  ).toContain('The nearest is status');
  expect(await server.failure('edit_order_batch', { ...args, each: elements(900) })).toContain(
    'Send at most',
  );
  expect(server.requests).toEqual([]);
});

test("a dry run shows each request, with an element's body added to the shared one", async () => {
  const server = await start();
  const each = [{ id: 1 }, { id: 2, shop: 'b', body: { customer: 'Ann' } }];
  const { results } = await server.call('edit_order_batch', {
    shop: 'a',
    body: { status: 'paid' },
    each,
    dry_run: true,
  });
  expect(results.map(({ request }) => request)).toEqual([
    { method: 'PATCH', url: `${server.url}/a/orders/1`, body: { status: 'paid' } },
    { method: 'PATCH', url: `${server.url}/b/orders/2`, body: { status: 'paid', customer: 'Ann' } },
  ]);
  expect(server.requests).toEqual([]);
});

test('writes to one item are applied in the order given', async () => {
  const applied = [];
  const otherItem = Promise.withResolvers();
  const server = await start(async ({ text }) => {
    const { status } = JSON.parse(text);
    // The first write is held until the last has been applied, which lets the second overtake it if it may.
    if (status === 'paid') await otherItem.promise;
    applied.push(status);
    if (status === 'new') otherItem.resolve();
    return {};
  });
  const each = [
    { id: 1, body: { status: 'paid' } },
    { id: 1, body: { status: 'shipped' } },
    { id: 2, body: { status: 'new' } },
  ];
  await server.call('edit_order_batch', { shop: 'a', each });
  expect(applied).toEqual(['new', 'paid', 'shipped']);
});

test('large results share the budget, and small ones stay whole', async () => {
  const api = (request) => ({
    id: idOf(request),
    customer: idOf(request) % 2 ? 'Ann' : 'long '.repeat(2000),
  });
  const server = await start(api, ['--max-result-chars', '3000']);
  const result = await server.call('get_order_batch', { shop: 'a', each: elements(6) });
  const sizes = result.results.map(({ data }) => JSON.stringify(data).length);
  expect(JSON.stringify(result).length).toBeLessThanOrEqual(3000);
  expect(result.results[4].data).toEqual({ id: 5, customer: 'Ann' });
  expect(Math.min(sizes[1], sizes[3], sizes[5])).toBeGreaterThan(600);
  expect(result.results[1].data.customer).toBeUndefined();
});

test.each([30, 90])('every outcome of %i survives a small budget', async (count) => {
  const api = (request) =>
    jsonAnswer({ message: `Order ${idOf(request)} `.repeat(20) }, { status: idOf(request) % 3 ? 200 : 400 });
  const server = await start(api, ['--max-result-chars', '2100']);
  const result = await server.call('get_order_batch', { shop: 'a', each: elements(count) });
  expect(JSON.stringify(result).length).toBeLessThanOrEqual(2100);
  expect(result.results.map(({ outcome }) => outcome)).toEqual(
    elements(count).map(({ id }) => (id % 3 ? 'done' : 'failed')),
  );
});

test('a cancelled batch hangs up and sends no more', async () => {
  const held = heldRequests(2);
  const api = (request, response) => (idOf(request) <= 2 ? held.hold(response) : {});
  const server = await start(api, ['--concurrency', '2', ...NO_TIMEOUTS]);
  const cancel = new AbortController();
  const request = { name: 'edit_order_batch', arguments: { shop: 'a', body: {}, each: elements(20) } };
  const call = server.client.callTool(request, undefined, { signal: cancel.signal });
  await held.arrived;
  cancel.abort('No longer wanted');
  await expect(call).rejects.toThrow('No longer wanted');
  await held.hungUp();

  // This waits its turn behind anything that the batch still sends.
  await server.call('get_order', { shop: 'a', id: 99 });
  expect(server.requests.slice(2).map(idOf)).toEqual([99]);
});

import { expect, test } from 'vitest';
import * as z from 'zod';
import { startInProcess, startQuickly } from '../support/in-process.ts';
import { arrayOf, inPath, inQuery, operation, orderSchema, orders, specOf } from '../support/specs.ts';
import { follow, idsOf, is, pagedSpec, pageOf, startWithRows } from './support.ts';

const paid = [is('status', 'eq', 'paid')];
const startPaged = (rows, settings) =>
  startQuickly(pagedSpec(), { api: (request) => pageOf(rows, request), ...settings });
const decode = (cursor) => JSON.parse(Buffer.from(cursor, 'base64url').toString());
const encode = (state) => Buffer.from(JSON.stringify(state)).toString('base64url');

test('a list stops once it has its rows, and claims nothing of the rest', async () => {
  const server = await startPaged(orders(500));
  const result = await server.call('list_orders', { where: paid, limit: 3 });
  expect([idsOf(result), result.complete, result.matched]).toEqual([[2, 5, 8], false, undefined]);
  expect(server.requests.length).toBeLessThanOrEqual(2);
});

test('only a first call that holds every match is complete', async () => {
  const server = await startWithRows(orders(9));
  expect(await server.call('list_orders', { where: paid, limit: 3 })).toEqual({
    items: expect.any(Array),
    complete: true,
    matched: 3,
    scanned: 9,
  });
  const [first, last] = await follow(server, { where: paid, limit: 2 });
  expect([first.complete, first.matched, idsOf(last), last.complete, last.matched]).toEqual([
    false,
    3,
    [8],
    false,
    undefined,
  ]);
});

test('cursors lose and repeat no row when the result budget drops some', async () => {
  const rows = orders(130);
  const server = await startPaged(rows, { run: ['--max-result-chars', '2000'] });
  const byTotal = rows.toSorted((a, b) => b.total - a.total);
  for (const [args, expected] of [
    [{ limit: 500 }, rows],
    [{ limit: 500, order_by: ['-total'] }, byTotal],
  ]) {
    const results = await follow(server, args);
    expect(idsOf(...results)).toEqual(idsOf({ items: expected }));
    expect(results.filter((result) => result.complete || JSON.stringify(result).length > 2000)).toEqual([]);
  }
});

test('a row larger than the budget is shortened, and the cursor moves past it', async () => {
  const rows = [1, 2].map((id) => ({ id, memo: 'word '.repeat(2000) }));
  const server = await startWithRows(rows, { run: ['--max-result-chars', '1000'] });
  const results = await follow(server, { order_by: ['memo'] });
  expect(idsOf(...results)).toEqual([1, 2]);
  expect(results.every((result) => JSON.stringify(result).length <= 1000 && !result.items[0].memo)).toBe(
    true,
  );
});

test('cursors carry a scan past its row budget', async () => {
  const server = await startPaged(orders(130), { run: ['--max-rows', '40'] });
  const results = await follow(server, { where: [is('id', 'in', [3, 128])] });
  expect(idsOf(...results)).toEqual([3, 128]);
  expect(results[0].stopped).toContain('--max-rows');
});

test('a sorted cursor is not shifted by rows that come or go before it', async () => {
  const rows = orders(30);
  const server = await startWithRows(rows);
  const args = { order_by: ['-id'], limit: 5 };
  const { next_cursor: cursor } = await server.call('list_orders', args);
  rows.push({ id: 31 }, { id: 32 });
  expect(idsOf(await server.call('list_orders', { ...args, cursor }))).toEqual([25, 24, 23, 22, 21]);
});

test('a cursor works alone or with another select and limit, and refuses another query', async () => {
  const server = await startPaged(orders(100));
  const first = { region: 'north', where: paid, select: ['id'], limit: 2 };
  const { next_cursor: cursor } = await server.call('list_orders', first);

  expect((await server.call('list_orders', { cursor })).items).toEqual([{ id: 8 }, { id: 11 }]);
  expect(server.requests.at(-1).query.region).toBe('north');
  const reworded = { cursor, where: [{ value: 'paid', op: 'eq', field: 'status' }], order_by: [], limit: 1 };
  expect((await server.call('list_orders', { ...reworded, select: ['status'] })).items).toEqual([
    { status: 'paid' },
  ]);
  expect(await server.failure('list_orders', { cursor, select: ['stats'] })).toContain(
    'The nearest is status',
  );

  for (const change of [{ region: 'south' }, { where: [is('status', 'eq', 'new')] }, { order_by: ['id'] }]) {
    expect(await server.failure('list_orders', { ...first, cursor, ...change })).toContain('another query');
  }
  expect(await server.failure('list_orders', { cursor: 'page-2' })).toContain('not a next_cursor');
  expect(idsOf(await server.call('list_orders', { ...first, cursor: '' }))).toEqual([2, 5]);
});

test('a cursor holds no path value or secret, and editing it sets no fixed one', async () => {
  const parameters = [inPath('shop'), inQuery('tenant'), inQuery('note')];
  const spec = specOf({
    'GET /{shop}/orders': operation('listOrders', { parameters, returns: arrayOf(orderSchema) }),
  });
  const run = ['--header', 'X-Key: sesame-open-123'];
  const server = await startQuickly(spec, {
    api: () => orders(9),
    config: { fixed: { tenant: 'ours' } },
    run,
  });
  const { next_cursor } = await server.call('list_orders', {
    shop: 'leeds',
    note: 'sesame-open-123',
    limit: 1,
  });
  const state = decode(next_cursor);
  expect(JSON.stringify(state)).not.toMatch(/leeds|sesame/);

  const carrying = (args) => encode({ ...state, a: args });
  expect(await server.failure('list_orders', { cursor: carrying({ shop: 'york' }) })).toContain(
    'shop is required',
  );
  expect(
    await server.failure('list_orders', { shop: 'leeds', cursor: carrying({ tenant: 'theirs' }) }),
  ).toContain('tenant is an unknown argument');
  expect(server.requests).toHaveLength(1);
});

test('an undeclared field that only a late row has is not an error', async () => {
  const server = await startPaged([...orders(80), { id: 81, gift: true }]);
  expect((await server.call('list_orders', { select: ['gift'], limit: 1 })).items).toEqual([{ gift: null }]);
});

test('descriptions name the fields and the better tool', async () => {
  const tools = await (await startPaged([])).tools();
  expect(tools.list_orders.description).toMatch(/Fields: id, customer, .*use list_orders_aggregate/);
  expect(tools.list_orders_aggregate.description).toContain('placed_at');
});

test("a project's own tool gets every row, whatever the result budget", async () => {
  const run = async (_args, { call }) =>
    (await call('list_orders', { limit: 500, order_by: ['-id'] })).items.length;
  const tools = [{ name: 'count', description: 'Counts.', effect: 'read', arguments: z.object({}), run }];
  const settings = { api: () => orders(300), run: ['--max-result-chars', '1000'], extensions: { tools } };
  const spec = specOf({ 'GET /orders': operation('listOrders', { returns: arrayOf(orderSchema) }) });
  expect(await (await startInProcess(spec, settings)).call('count')).toBe(300);
});

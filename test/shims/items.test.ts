import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startInProcess, startQuickly } from '../support/in-process.ts';
import { answer, heldRequests, inFlightGauge, jsonAnswer, NO_TIMEOUTS } from '../support/mock-api.ts';
import {
  arrayOf,
  boolean,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  orderSchema,
  orders,
  specOf,
  string,
} from '../support/specs.ts';
import { follow, idsOf, is, pageOf } from './support.ts';

const ORDERS = orders(60);
const stubSchema = objectOf({ id: integer, customer: string });
const stubOf = ({ id, customer }) => ({ id, customer });
const paid = [is('status', 'eq', 'paid')];
const PAID_IDS = ORDERS.filter(({ status }) => status === 'paid').map(({ id }) => id);

async function startShop({
  rowSchema = stubSchema,
  itemSchema = orderSchema,
  row = stubOf,
  item = (order) => order,
  start = startQuickly,
  ...settings
} = {}) {
  const spec = specOf({
    'GET /orders': operation('listOrders', {
      parameters: [inQuery('page', { ...integer, minimum: 1 })],
      returns: arrayOf(rowSchema),
    }),
    'GET /orders/{orderId}': operation('getOrder', {
      parameters: [inPath('orderId', integer)],
      returns: itemSchema,
    }),
  });
  const api = (request, response) =>
    request.path === '/orders'
      ? pageOf(ORDERS.map(row), request)
      : item(ORDERS[request.path.split('/')[2] - 1], response);
  const server = await start(spec, { api, ...settings });
  /** The ids of the items fetched since this was last asked. */
  const fetched = () => {
    const ids = server.requests
      .splice(0)
      .flatMap(({ path }) => (path === '/orders' ? [] : [Number(path.split('/')[2])]));
    return ids.sort((a, b) => a - b);
  };
  return { ...server, fetched };
}

test.each([
  ['bare ids', { rowSchema: integer, row: ({ id }) => id }],
  ['addresses', { rowSchema: string, row: ({ id }) => `https://elsewhere.invalid/orders/${id}` }],
  ['stubs', {}],
  ['stubs with no schema at all', { rowSchema: { type: 'object' }, itemSchema: {} }],
  ['stubs that the spec calls whole', { rowSchema: orderSchema }],
  [
    'stubs padded with null',
    { rowSchema: orderSchema, row: (order) => ({ ...stubOf(order), status: null, total: null }) },
  ],
  [
    'rows that leave one field null',
    { rowSchema: orderSchema, row: (order) => ({ ...order, status: null }) },
  ],
  [
    'stubs among whole rows',
    { rowSchema: orderSchema, row: (order) => (order.id % 7 ? stubOf(order) : order) },
  ],
  [
    'stubs of wrapped items',
    { itemSchema: objectOf({ order: orderSchema }), item: (order) => ({ order, meta: {} }) },
  ],
])('a list of %s is queried on the fields of its items', async (_name, settings) => {
  const server = await startShop(settings);
  const result = await server.call('list_orders', { where: paid, select: ['id'], limit: 50 });
  expect([idsOf(result), result.complete]).toEqual([PAID_IDS, true]);
  const { groups, complete } = await server.call('list_orders_aggregate', { metrics: ['sum:total'] });
  expect([groups, complete]).toEqual([[{ count: 60, 'sum:total': 985 }], true]);
});

test('items are fetched only where they are needed', async () => {
  const server = await startShop();
  const fetchedFor = async (args, tool = 'list_orders') => {
    await server.call(tool, args);
    return server.fetched();
  };
  expect(await fetchedFor({})).toEqual([]);
  expect(await fetchedFor({ group_by: ['customer'] }, 'list_orders_aggregate')).toEqual([]);
  expect(await fetchedFor({ where: [...paid, is('customer', 'eq', 'Customer 10')] })).toEqual([
    11, 22, 33, 44, 55,
  ]);
  expect(await fetchedFor({ where_any: [...paid, is('id', 'gt', 2)], select: ['id'], limit: 99 })).toEqual([
    1, 2,
  ]);
  expect(await fetchedFor({ select: ['total'], order_by: ['-id'], limit: 2 })).toEqual([59, 60]);
  expect((await fetchedFor({ where: paid, limit: 1 })).length).toBeLessThan(35);
});

test('whole rows cause no fetch, and a null that they all have only a sample', async () => {
  const schema = objectOf({ ...orderSchema.properties, coupon: string });
  const server = await startShop({
    rowSchema: schema,
    itemSchema: schema,
    row: (order) => ({ ...order, coupon: null }),
    item: (order) => ({ ...order, coupon: null }),
  });
  await server.call('list_orders', { where: paid, select: ['id', 'coupon'] });
  expect(server.fetched()).toEqual([]);
  const result = await server.call('list_orders_aggregate', { where: [is('coupon', 'exists', false)] });
  expect([result.matched, result.complete]).toEqual([60, true]);
  expect(server.fetched().length).toBeLessThan(40);
});

const lastIsGift = (order) => (order.id === 60 ? { ...order, gift: true } : order);
const giftSchema = objectOf({ ...orderSchema.properties, gift: boolean });
const wholeRows = { rowSchema: giftSchema, itemSchema: giftSchema, row: (order) => order };
const gifts = [is('gift', 'eq', true)];

test.each([
  ['the spec claims of rows too', wholeRows],
  ['the spec omits', {}],
  [
    'stubs hold as null',
    { rowSchema: giftSchema, itemSchema: giftSchema, row: ({ id }) => ({ id, gift: null }) },
  ],
  ['has no schema', { rowSchema: { type: 'object' }, itemSchema: {}, row: (order) => order }],
])('only the last item has a field that %s', async (_name, settings) => {
  const server = await startShop({ ...settings, item: lastIsGift });
  const found = await server.call('list_orders', { where: gifts });
  expect([idsOf(found), found.complete]).toEqual([[60], true]);
  const shown = await server.call('list_orders', { select: ['id', 'gift'], limit: 1 });
  expect(shown.items).toEqual([{ id: 1, gift: null }]);
  const none = await server.call('list_orders_aggregate', { where: [is('id', 'lt', 3), ...gifts] });
  expect([none.matched, none.complete]).toEqual([0, true]);
});

test('a field that only a late row has is not unknown to a query that stops early', async () => {
  const server = await startShop({ rowSchema: orderSchema, row: lastIsGift, item: lastIsGift });
  const { items } = await server.call('list_orders', { select: ['id', 'gift'], limit: 1 });
  expect(items).toEqual([{ id: 1, gift: null }]);
  expect(await server.failure('list_orders', { select: ['wrapping'], limit: 1 })).toContain('Unknown field');
});

test('items that add nothing are given up on, and then only a row can settle the field', async () => {
  const settings = { ...wholeRows, item: lastIsGift, run: ['--max-requests', '100'] };
  const unsettled = await startShop(settings);
  const result = await unsettled.call('list_orders_aggregate', { where: gifts });
  expect(result).toMatchObject({ complete: false, scanned: 60, stopped: expect.stringContaining('gift') });
  expect(result.matched).toBeUndefined();

  const settled = await startShop({ ...settings, row: lastIsGift });
  expect(await settled.call('list_orders_aggregate', { where: gifts })).toMatchObject({
    complete: true,
    matched: 1,
  });
});

test('items that are forbidden do not spoil what whole rows can answer', async () => {
  const item = () => jsonAnswer({}, { status: 403 });
  const count = async (settings) => {
    const server = await startShop({ ...wholeRows, item, ...settings });
    return server.call('list_orders_aggregate', { where: gifts });
  };
  expect(await count({ row: lastIsGift })).toMatchObject({ complete: true, matched: 1 });
  expect(await count({})).toMatchObject({
    complete: false,
    scanned: 60,
    stopped: expect.stringContaining('403'),
  });

  const firstFails = await count({
    row: stubOf,
    item: (order) => (order.id === 1 ? item() : lastIsGift(order)),
  });
  expect(firstFails).toMatchObject({ complete: false, groups: [{ count: 1 }] });
  expect(firstFails.stopped).toContain('get_order 1');
});

test('a mistyped field costs a sample of items, and names the nearest of theirs', async () => {
  const server = await startShop();
  expect(await server.failure('list_orders', { where: [is('stats', 'eq', 'paid')] })).toContain(
    'The nearest is status',
  );
  expect(server.fetched().length).toBeLessThan(40);
});

test('a key keeps the meaning that it has in the list', async () => {
  const server = await startShop({ item: (order) => ({ ...order, customer: { name: order.customer } }) });
  const where = [...paid, is('customer', 'eq', 'Customer 1')];
  const { items } = await server.call('list_orders', { where, select: ['id', 'customer.name'] });
  expect(items).toEqual([2, 35].map((id) => ({ id, 'customer.name': 'Customer 1' })));
});

test.each([
  ['is gone', jsonAnswer({}, { status: 404 })],
  ['is a login page', answer('<html>Sign in</html>', { type: 'text/html' })],
  ['is an error sent as success', { error: 'try later' }],
  ['is null', null],
  ['is another item', ORDERS[0]],
])('the result is incomplete when an item %s', async (_name, reply) => {
  const server = await startShop({ item: (order) => (order.id === 5 ? reply : order) });
  const result = await server.call('list_orders_aggregate', { where: [is('status', 'ne', 'paid')] });
  expect([result.groups, result.complete, result.matched]).toEqual([[{ count: 40 }], false, undefined]);
  expect(result.stopped).toContain('get_order 5');

  const shown = await server.call('list_orders', { where: [is('id', 'eq', 5)], select: ['id', 'total'] });
  expect([shown.items, shown.complete, shown.matched]).toEqual([[{ id: 5 }], false, 1]);
});

test('cursors go on where the request budget ran out', async () => {
  const server = await startShop({ run: ['--max-requests', '15'] });
  const filtered = await follow(server, { where: paid, limit: 50 });
  expect([idsOf(...filtered), filtered[0].stopped]).toEqual([
    PAID_IDS,
    expect.stringContaining('--max-requests'),
  ]);
  const selected = await follow(server, { select: ['id', 'total'], limit: 50 });
  expect(selected.flatMap(({ items }) => items)).toEqual(ORDERS.map(({ id, total }) => ({ id, total })));
});

test('an operation that is left out is never called', async () => {
  const run = ['--exclude', 'get_order'];
  const honest = await startShop({ run, start: startInProcess });
  expect(await honest.failure('list_orders', { where: paid })).toContain('Unknown field "status"');
  const claiming = await startShop({ run, rowSchema: orderSchema, start: startInProcess });
  expect(await claiming.call('list_orders', { where: paid })).toMatchObject({
    complete: false,
    stopped: expect.stringContaining('left out'),
  });
  const compiledOut = await startShop({ config: { exclude: 'get_order' }, rowSchema: orderSchema });
  expect((await compiledOut.call('list_orders', { where: paid })).complete).toBe(false);
  expect([honest, claiming, compiledOut].flatMap((server) => server.fetched())).toEqual([]);
});

test('fetches overlap, across pages too, and keep their order', async () => {
  const asked = ORDERS.map(() => Promise.withResolvers());
  const untilAsked = (...ids) => Promise.all(ids.map((id) => asked[id - 1].promise));
  const gauge = inFlightGauge(async (order) => {
    asked[order.id - 1].resolve();
    if (order.id <= 4) await untilAsked(1, 2, 3, 4);
    // The last match of the first page is overtaken by the first match of the second.
    if (order.id === 23) await untilAsked(30);
    return order;
  });
  const server = await startShop({ item: gauge.handle, run: ['--concurrency', '4', ...NO_TIMEOUTS] });
  expect(idsOf(await server.call('list_orders', { where: paid, limit: 100 }))).toEqual(PAID_IDS);
  expect(gauge.most).toBe(4);
});

test('fetches report progress and stop on cancellation', async () => {
  const held = heldRequests(4);
  const item = (order, response) => {
    // No progress is reported in a call's first 250 ms.
    if (order.id === 1) return sleep(300, order);
    return order.id <= 5 ? held.hold(response) : order;
  };
  const server = await startShop({ item, run: ['--concurrency', '4', ...NO_TIMEOUTS] });
  const cancel = new AbortController();
  const progress = Promise.withResolvers();
  const request = { name: 'list_orders_aggregate', arguments: { where: paid } };
  const call = server.client.callTool(request, undefined, {
    signal: cancel.signal,
    onprogress: progress.resolve,
  });
  await Promise.all([progress.promise, held.arrived]);
  cancel.abort('No longer wanted');
  await expect(call).rejects.toThrow('No longer wanted');
  await held.hungUp();

  // This waits its turn behind anything that the scan still sends.
  await server.call('get_order', { orderId: 60 });
  expect(server.fetched()).toEqual([1, 2, 3, 4, 5, 60]);
});

test("an item gets the list's path values, and an id cannot leave the item's path", async () => {
  const spec = specOf({
    'GET /shops/{id}/orders': operation('listOrders', {
      parameters: [inPath('id')],
      returns: arrayOf(string),
    }),
    'GET /shops/{shop}/orders/{code}': operation('getOrder', {
      parameters: [inPath('shop'), inPath('code')],
      returns: orderSchema,
    }),
  });
  const api = ({ path }) => (path.endsWith('/orders') ? ['a/b?c', '..'] : ORDERS[1]);
  const server = await startQuickly(spec, { api });
  const result = await server.call('list_orders', { id: 'leeds', where: paid });
  expect([idsOf(result), result.complete]).toEqual([[2], false]);
  expect(server.requests.map(({ target }) => target)).toEqual([
    '/shops/leeds/orders',
    '/shops/leeds/orders/a%2Fb%3Fc',
  ]);
});

test('the config links a list to an item that its path does not show', async () => {
  const spec = specOf({
    'GET /queue': operation('listQueue', { returns: arrayOf(objectOf({ ref: integer })) }),
    'GET /lookup': operation('lookUp', {
      parameters: [inQuery('n', integer, { required: true })],
      returns: orderSchema,
    }),
  });
  const api = ({ path, query }) => (path === '/queue' ? [{ ref: 1 }, { ref: 2 }] : ORDERS[query.n - 1]);
  const configWith = (item) => ({ operations: { listQueue: { item: { operation: 'lookUp', ...item } } } });
  const server = await startQuickly(spec, { api, config: configWith({ parameter: 'n', idField: 'ref' }) });
  expect((await server.call('list_queue', { where: paid })).items).toEqual([{ ref: 2, ...ORDERS[1] }]);
  await expect(startInProcess(spec, { config: configWith({ parameter: 'n' }) })).rejects.toThrow(
    'item.idField',
  );
});

test('a stub that is found to have hidden a value is never passed off as whole', async () => {
  const row = (order) => ({ ...order, status: order.id > 10 ? null : order.status, placed_at: undefined });
  const server = await startShop({ rowSchema: orderSchema, row });
  const aggregate = (args) => server.call('list_orders_aggregate', { metrics: ['max:placed_at'], ...args });

  const allFetched = await aggregate({ group_by: ['status'] });
  expect([allFetched.groups.map(({ count }) => count), allFetched.complete]).toEqual([[20, 20, 20], true]);
  const someFetched = await aggregate({ where_any: [...paid, is('id', 'gt', 50)] });
  expect([someFetched.complete, someFetched.stopped]).toEqual([false, expect.stringContaining('status')]);
  const where = [is('status', 'exists', false)];
  const shown = await server.call('list_orders', { where, select: ['placed_at'], order_by: ['id'] });
  expect([shown.complete, shown.matched]).toEqual([false, undefined]);
});

test('rows whose id cannot be found give no total for a field of their items', async () => {
  const server = await startShop({ rowSchema: { type: 'object' }, row: ({ id }) => ({ reference: id }) });
  const { complete, stopped } = await server.call('list_orders_aggregate', { where: paid });
  expect([complete, stopped]).toEqual([false, expect.stringContaining('item.idField')]);
});

test('a key of an open map is looked for in every item', async () => {
  const itemSchema = objectOf({ id: integer, extras: { type: 'object' } });
  const server = await startShop({
    itemSchema,
    item: ({ id }) => ({ id, extras: id === 60 ? { gift: true } : {} }),
  });
  const result = await server.call('list_orders', { where: [is('extras.gift', 'eq', true)] });
  expect([idsOf(result), result.complete]).toEqual([[60], true]);
});

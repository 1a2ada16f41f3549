import { expect, test } from 'vitest';
import { answer } from '../support/mock-api.ts';
import { arrayOf, integer, objectOf, string } from '../support/specs.ts';
import { idsOf, is, startWithRows } from './support.ts';

const ROWS = [
  {
    id: 1,
    code: '007',
    cost: '12.50',
    paid: true,
    serial: '9007199254740993',
    sent: '2026-05-31T23:30:00-02:00',
    epoch: 1_780_000_000,
    buyer: { name: 'Οδυσσέας' },
    lines: [{ sku: 'A', parts: [{ n: 1 }, { n: 5 }] }, { sku: 'B' }],
    labels: { 'app.example/tier': 'web' },
  },
  {
    id: 2,
    code: '7',
    cost: 9,
    paid: 'false',
    serial: '9007199254740992',
    sent: '2026-05-31 18:00:00.000000002',
    epoch: 1_700_000_000_000,
    buyer: { name: 'zoe' },
    lines: [],
    '@odata.type': 'rush',
  },
  { id: 3, code: 7, cost: '', serial: 12, sent: '2026-05-31', buyer: null, lines: null },
  {
    id: 4,
    cost: '-0.5',
    sent: 'Sun, 31 May 2026 18:00:00 +0000',
    buyer: { name: 'Abel' },
    lines: [{ sku: 'B' }],
  },
];

test('each operator reads values as an agent means them', async () => {
  const server = await startWithRows(ROWS);
  for (const [condition, ids] of [
    [is('code', 'eq', '007'), [1]],
    [is('code', 'eq', '7'), [2, 3]],
    [is('code', 'eq', 7), [2, 3]],
    [is('code', 'ne', '007'), [2, 3, 4]],
    [is('cost', 'eq', 12.5), [1]],
    [is('cost', 'eq', '12.5'), []],
    [is('cost', 'gte', '9'), [1, 2]],
    [is('cost', 'lt', 9), [4]],
    [is('paid', 'eq', false), [2]],
    [is('paid', 'eq', 'true'), [1]],
    [is('serial', 'eq', '9007199254740993'), [1]],
    [is('serial', 'gt', '9007199254740992'), [1]],
    [is('sent', 'eq', '2026-06-01T01:30:00Z'), [1]],
    [is('sent', 'gt', '2026-05-31T18:00:00.000000001Z'), [1, 2]],
    [is('sent', 'eq', '2026-05-31'), [2, 3, 4]],
    [is('sent', 'lte', '2026-05-31'), [2, 3, 4]],
    [is('sent', 'gt', '2026-05'), [1]],
    [is('epoch', 'gte', '2026-01-01'), [1]],
    [is('epoch', 'lt', '2026-01-01'), [2]],
    [is('buyer.name', 'contains', 'ΟΔΥΣ'), [1]],
    [is('buyer.name', 'starts_with', 'ZO'), [2]],
    [is('buyer.name', 'lt', 'b'), [4]],
    [is('buyer', 'eq', null), [3]],
    [is('buyer.name', 'in', ['zoe', null]), [2, 3]],
    [is('lines.sku', 'eq', 'B'), [1, 4]],
    [is('lines.sku', 'not_in', ['A', 'C']), [2, 3, 4]],
    [is('lines.parts.n', 'gt', 4), [1]],
    [is('lines.0.sku', 'eq', 'B'), [4]],
    [is('lines.length', 'gte', 2), [1]],
    [is('lines', 'exists'), [1, 4]],
    [is('lines.sku', 'exists', false), [2, 3]],
    [is('labels.app.example/tier', 'eq', 'web'), [1]],
    [is('@odata.type', 'exists', true), [2]],
    [is('id', 'in', []), []],
  ]) {
    const result = await server.call('list_orders', { where: [condition] });
    expect([idsOf(result), result.complete], JSON.stringify(condition)).toEqual([ids, true]);
  }
  const both = { where: [is('id', 'gt', 1)], where_any: [is('code', 'eq', 7), is('cost', 'gt', 10)] };
  expect(idsOf(await server.call('list_orders', both))).toEqual([2, 3]);
});

test('an id that JSON numbers would round is matched by its digits', async () => {
  const api = () => answer('[{"id":9007199254740993},{"id":9007199254740992}]', { type: 'application/json' });
  const server = await startWithRows([], { api });
  const where = [is('id', 'eq', '9007199254740993')];
  expect(idsOf(await server.call('list_orders', { where }))).toEqual(['9007199254740993']);
  expect(await server.failure('list_orders', { where: [is('id', 'eq', 2 ** 53)] })).toMatch(/as a string/);
});

test('a value that may have matched but cannot be compared makes the result incomplete', async () => {
  const server = await startWithRows([
    { id: 1, cost: 30, size: 3, tags: [{ name: 'new' }] },
    { id: 2, cost: '$45', size: 'n/a', tags: [] },
  ]);
  const run = (...where) => server.call('list_orders', { where });

  const doubtful = await run(is('cost', 'gt', 20));
  expect([idsOf(doubtful), doubtful.complete, doubtful.matched]).toEqual([[1], false, undefined]);
  expect(doubtful.notes[0]).toContain('"$45"');
  expect(await run(is('cost', 'gt', 20), is('id', 'eq', 1))).toMatchObject({ complete: true, matched: 1 });
  expect(await run(is('size', 'gt', 1))).toMatchObject({
    complete: true,
    notes: [expect.stringContaining('n/a')],
  });
  expect((await run(is('tags', 'eq', 'new'))).complete).toBe(false);
  expect((await run(is('tags.name', 'eq', 'New'))).notes).toEqual(['The first rows have tags.name ["new"].']);
});

test('a wrong operand is refused before any request', async () => {
  const server = await startWithRows(ROWS);
  for (const [condition, message] of [
    [is('id', 'eq', [1, 2]), /where\[0\]\.value.*use in/],
    [is('id', 'gt'), /must be a string, number or boolean/],
    [is('id', 'in', '1,2'), /must be an array/],
    [is('id', 'exists', 'maybe'), /true or false/],
    [is('id', 'equals', 1), /where\[0\]\.op must be one of .*The nearest is "eq"/],
  ]) {
    expect(await server.failure('list_orders', { where: [condition] })).toMatch(message);
  }
  expect(server.requests).toEqual([]);
});

test('a field that nothing has is an error that names the nearest, wherever it is used', async () => {
  const server = await startWithRows(ROWS, { schema: objectOf({ id: integer, coupon: string }) });
  for (const [tool, args, nearest] of [
    ['list_orders', { where: [is('buyer.nam', 'ne', 'x')] }, 'buyer.name'],
    ['list_orders', { select: ['sku'] }, 'lines.sku'],
    ['list_orders', { order_by: ['-cupon'] }, 'coupon'],
    ['list_orders', { select: ['constructor'] }, ''],
    ['list_orders_aggregate', { group_by: ['snt:month'] }, 'sent'],
    ['list_orders_aggregate', { metrics: ['sum:costs'] }, 'cost'],
  ]) {
    expect(await server.failure(tool, args)).toContain(`The nearest is ${nearest}`);
  }
  const declaredOnly = await server.call('list_orders', { where: [is('coupon', 'eq', 'X')] });
  expect(declaredOnly).toMatchObject({ items: [], complete: true, notes: ['No row read has coupon.'] });
});

test('an empty collection refuses only the fields that its schema rules out', async () => {
  const server = await startWithRows([], { schema: objectOf({ id: integer, labels: { type: 'object' } }) });
  expect((await server.call('list_orders', { where: [is('labels.team', 'eq', 'a')] })).matched).toBe(0);
  expect(await server.failure('list_orders', { select: ['ids'] })).toContain('The nearest is id');
});

test('select keys values by path, and keeps the elements of one array in step', async () => {
  const server = await startWithRows(ROWS);
  const select = ['lines.sku', 'lines.parts.n', 'buyer.name'];
  expect((await server.call('list_orders', { select, limit: 3 })).items).toEqual([
    { 'lines.sku': ['A', 'B'], 'lines.parts.n': [1, 5, null], 'buyer.name': 'Οδυσσέας' },
    { 'lines.sku': [], 'lines.parts.n': [], 'buyer.name': 'zoe' },
    { 'lines.sku': null, 'lines.parts.n': null, 'buyer.name': null },
  ]);
});

test('length is the size of an array unless its elements have a length', async () => {
  const schema = objectOf({ tags: arrayOf(string), planks: arrayOf(objectOf({ length: integer })) });
  const rows = [
    { tags: ['a'], planks: [{ length: 240 }] },
    { tags: null, planks: [] },
  ];
  const server = await startWithRows(rows, { schema });
  expect((await server.call('list_orders', { select: ['tags.length', 'planks.length'] })).items).toEqual([
    { 'tags.length': 1, 'planks.length': [240] },
    { 'tags.length': 0, 'planks.length': [] },
  ]);
});

test('rows that are bare values or tuples can be queried too', async () => {
  const names = await startWithRows(['pear', 'Apple', 'fig'], { schema: string });
  const query = { where: [is('value', 'contains', 'p')], order_by: ['value'] };
  expect((await names.call('list_orders', query)).items).toEqual(['Apple', 'pear']);

  const points = await startWithRows(
    [
      [1, 2.5],
      [2, 4],
    ],
    { schema: arrayOf({ type: 'number' }) },
  );
  expect((await points.call('list_orders_aggregate', { metrics: ['sum:1'] })).groups[0]['sum:1']).toBe(6.5);
});

test('order_by puts missing values last in both directions, and text after numbers', async () => {
  const server = await startWithRows([...ROWS, { id: 5, cost: 'free' }]);
  for (const [order_by, ids] of [
    [['cost'], [4, 2, 1, 5, 3]],
    [['-cost'], [1, 2, 4, 5, 3]],
    [['-serial'], [1, 2, 3, 4, 5]],
    [['sent'], [3, 4, 2, 1, 5]],
    [['buyer.name'], [4, 2, 1, 3, 5]],
    [
      ['lines.sku', '-id'],
      [1, 4, 5, 3, 2],
    ],
  ]) {
    expect(idsOf(await server.call('list_orders', { order_by })), String(order_by)).toEqual(ids);
  }
});

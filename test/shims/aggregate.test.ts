import { expect, test } from 'vitest';
import { upTo } from '../support/counting.ts';
import { orders } from '../support/specs.ts';
import { is, startWithRows } from './support.ts';

/** Runs aggregates over one column whose values change from call to call. */
async function startWithColumn() {
  const rows = [];
  const server = await startWithRows(rows);
  return (values, args) => {
    rows.splice(0, rows.length, ...values.map((x) => ({ x })));
    return server.call('list_orders_aggregate', args);
  };
}

test('metrics are exact', async () => {
  const aggregate = await startWithColumn();
  for (const [metric, values, expected] of [
    ['sum', [0.1, 0.2], 0.3],
    ['sum', ['19.99', 0.01, '', null], 20],
    ['sum', [1e-9, 2e-9], 3e-9],
    ['sum', Array(20).fill(900_000_000.01), 18_000_000_000.2],
    ['sum', [Number.MAX_SAFE_INTEGER, 2], '9007199254740993'],
    ['sum', ['0.123456789012345678901', '1'], '1.123456789012345678901'],
    ['sum', [0.1 + 0.2, 1000], 1000.3],
    ['sum', [[1, 2], [3]], 6],
    ['sum', [null], 0],
    ['avg', [0.1, 0.1, 0.1, null], 0.1],
    ['avg', [1, 1, 2], 4 / 3],
    ['avg', [null], null],
    ['min', ['10', '9.50'], 9.5],
    ['max', ['9007199254740992', '9007199254740993'], '9007199254740993'],
    ['max', ['2026-01-01T09:00:00+10:00', '2026-01-01T01:00:00Z'], '2026-01-01T01:00:00Z'],
    ['min', ['pear', 'Zucchini', 'apple'], 'apple'],
    ['median', [10, 9, 100], 10],
    ['median', [0.1, 0.2], 0.15],
    ['median', ['9007199254740995', '9007199254740993', 1], '9007199254740993'],
    ['p95', upTo(20), 19],
    ['p95', upTo(21), 20],
    ['count_distinct', ['007', '7', 7, null, { a: 1, b: 2 }, { b: 2, a: 1 }], 3],
  ]) {
    const { groups, complete } = await aggregate(values, { metrics: [`${metric}:x`] });
    expect([groups[0][`${metric}:x`], complete], `${metric} of ${values}`).toEqual([expected, true]);
  }
});

test('a figure that leaves values out says so, and is not complete', async () => {
  const aggregate = await startWithColumn();
  for (const [metric, values, expected, note] of [
    ['sum:x', [5, '1,200.50', true], 5, '2 values left out as unusable, such as "1,200.50"'],
    ['sum:x', ['lots'], null, '1 value left'],
    ['median:x', [5, { amount: 6 }], 5, '{"amount":6}'],
    ['max:x', ['n/a', 'tbd', 4, 'none'], 4, '3 values'],
  ]) {
    const result = await aggregate(values, { metrics: [metric] });
    expect([result.groups[0][metric], result.complete, result.matched]).toEqual([
      expected,
      false,
      values.length,
    ]);
    expect(result.notes[0]).toContain(note);
  }
  expect(await aggregate(['31/12/2026'], { group_by: ['x:year'] })).toMatchObject({
    groups: [{ 'x:year': null }],
    complete: false,
  });
});

test('dates fall in buckets of UTC', async () => {
  const aggregate = await startWithColumn();
  for (const [value, bucket, expected] of [
    ['2026-03-01T00:30:00+01:00', 'day', '2026-02-28'],
    ['2026-03-01T00:30:00+01:00', 'month', '2026-02'],
    ['2026-12-31T23:00:00-0300', 'year', '2027'],
    ['2027-01-03', 'week', '2026-W53'],
    ['2027-01-04', 'week', '2027-W01'],
    ['2024-12-30', 'week', '2025-W01'],
    ['1969-12-28', 'week', '1969-W52'],
    [1_767_225_600, 'day', '2026-01-01'],
    ['1767225599999', 'day', '2025-12-31'],
    ['2026-02-30', 'day', null],
    [20260131, 'day', null],
  ]) {
    const { groups } = await aggregate([value], { group_by: [`x:${bucket}`] });
    expect(groups[0][`x:${bucket}`], `${value} by ${bucket}`).toBe(expected);
  }
});

test('a row counts once under each distinct value of an array, and under null if it has none', async () => {
  const aggregate = await startWithColumn();
  const result = await aggregate([['a', 'a', 'b'], ['b', null], [], null, '__proto__'], { group_by: ['x'] });
  expect(result).toEqual({
    groups: [
      { x: 'b', count: 2 },
      { x: null, count: 2 },
      { x: '__proto__', count: 1 },
      { x: 'a', count: 1 },
    ],
    complete: true,
    matched: 5,
    scanned: 5,
  });
});

test('a metric inside the array that is grouped on comes with a warning', async () => {
  const aggregate = await startWithColumn();
  const lines = [
    { sku: 'A', price: 1 },
    { sku: 'B', price: 2 },
  ];
  const { notes } = await aggregate([lines], { group_by: ['x.sku'], metrics: ['sum:x.price'] });
  expect(notes[0]).toContain("takes all of a row's x");
});

test('groups are ordered and cut, and the rest are counted', async () => {
  const server = await startWithRows(orders(400), { run: ['--max-result-chars', '1000'] });
  const top = await server.call('list_orders_aggregate', {
    group_by: ['status'],
    order_by: ['-max:id'],
    limit: 1,
  });
  expect(top).toMatchObject({
    groups: [{ status: 'new', 'max:id': 400 }],
    groups_omitted: 2,
    complete: true,
  });

  const many = await server.call('list_orders_aggregate', { group_by: ['id'], order_by: ['id'], limit: 300 });
  expect(JSON.stringify(many).length).toBeLessThanOrEqual(1000);
  expect([many.groups[0].id, many.groups.length + many.groups_omitted]).toEqual([1, 400]);

  const none = await server.call('list_orders_aggregate', { where: [is('id', 'lt', 0)], metrics: ['count'] });
  expect(none).toMatchObject({ groups: [{ count: 0 }], complete: true, matched: 0 });
});

test('a field named count does not replace the count', async () => {
  const server = await startWithRows([{ count: 9 }]);
  const { groups } = await server.call('list_orders_aggregate', { group_by: ['count'] });
  expect(groups).toEqual([{ 'count:value': 9, count: 1 }]);
});

test('a wrong metric, bucket or order is refused before any request', async () => {
  const server = await startWithRows(orders(3));
  for (const [args, message] of [
    [{ metrics: ['sum(total)'] }, 'The nearest is sum:total'],
    [{ group_by: ['placed_at:quarter'] }, 'day, week, month, year'],
    [{ metrics: ['sum:total'], order_by: ['-total'] }, 'The nearest is sum:total'],
  ]) {
    expect(await server.failure('list_orders_aggregate', args)).toContain(message);
  }
  expect(server.requests).toEqual([]);
});

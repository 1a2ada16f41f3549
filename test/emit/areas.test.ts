import { expect, test } from 'vitest';
import { groupByArea } from '../../src/emit/areas.ts';

test('module names are distinct files on every file system, and no module is huge', () => {
  const tagged = ['Orders', 'ORDERS', 'CON', '../..', '订单'].map((tag) => ({ tags: [tag], path: '/x' }));
  const untagged = Array.from({ length: 201 }, () => ({ path: '/api/v2/{tenant}/Invoices' }));
  const sizes = [...groupByArea([...tagged, ...untagged])].map(([name, members]) => [name, members.length]);
  expect(Object.fromEntries(sizes)).toEqual({
    orders: 2,
    'con-api': 1,
    other: 2,
    invoices: 200,
    'invoices.2': 1,
  });
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startInProcess } from '../support/in-process.ts';
import {
  arrayOf,
  dateTime,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  specOf,
  string,
} from '../support/specs.ts';
import { FIELDS, METRICS, plainGroups, plainMatches, plainSorted } from './plain-answer.ts';
import { follow, idsOf, is, pageOf } from './support.ts';

const SETTINGS = { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 40) };
const STATUSES = ['new', 'paid', 'sent'];

const hundredths = fc.integer({ min: -3, max: 12 }).map((step) => (step * 85) / 100);
const VALUES = {
  id: fc.integer({ min: 1, max: 40 }),
  status: fc.constantFrom(...STATUSES),
  price: hundredths,
  at: fc
    .tuple(
      fc.constantFrom('01-31', '02-01', '02-28'),
      fc.constantFrom('01', '23'),
      fc.constantFrom('Z', '+02:00', '-22:00'),
    )
    .map(([day, hour, zone]) => `2026-${day}T${hour}:00:00${zone}`),
  'buyer.city': fc.constantFrom('bern', 'berlin', 'oslo'),
  'lines.sku': fc.constantFrom('ab', 'abc', 'b'),
  'lines.qty': fc.integer({ min: 0, max: 12 }),
};

const sometimes = (value) => fc.oneof({ arbitrary: value, weight: 4 }, fc.constantFrom(null, undefined));
const line = fc.record({ sku: VALUES['lines.sku'], qty: sometimes(VALUES['lines.qty']) });
const order = fc.record({
  status: VALUES.status,
  price: sometimes(
    fc.oneof(
      hundredths,
      hundredths.map((price) => price.toFixed(2)),
    ),
  ),
  at: sometimes(VALUES.at),
  buyer: sometimes(fc.record({ city: sometimes(VALUES['buyer.city']) })),
  lines: sometimes(fc.array(line, { maxLength: 3 })),
});
const collection = fc
  .array(order, { maxLength: 40, size: 'max' })
  .map((rows) => rows.map((row, index) => ({ id: index + 1, ...row })));

const field = fc.constantFrom(...Object.keys(FIELDS));
const condition = field.chain((name) =>
  fc
    .oneof(
      fc.tuple(fc.constantFrom('eq', 'ne', 'gt', 'gte', 'lt', 'lte'), VALUES[name]),
      fc.tuple(fc.constantFrom('in', 'not_in'), fc.array(VALUES[name], { maxLength: 3 })),
      FIELDS[name] === String
        ? fc.tuple(fc.constantFrom('contains', 'starts_with'), fc.constantFrom('B', 'er', 'n'))
        : fc.tuple(fc.constant('exists'), fc.boolean()),
    )
    .map(([op, value]) => is(name, op, value)),
);
const filter = fc.record({
  where: fc.array(condition, { maxLength: 2 }),
  where_any: fc.array(condition, { maxLength: 2 }),
});
const ordering = fc.array(
  fc.tuple(fc.constantFrom('', '-'), field).map((parts) => parts.join('')),
  { maxLength: 2 },
);
const grouping = fc.subarray(['status', 'at:month', 'buyer.city', 'lines.sku'], { maxLength: 2 });

const orderSchema = objectOf({
  id: integer,
  status: string,
  price: {},
  at: dateTime,
  buyer: objectOf({ city: string }),
  lines: arrayOf(objectOf({ sku: string, qty: integer })),
});
const parameters = [
  inQuery('page', { ...integer, minimum: 1 }),
  inQuery('status', { ...string, enum: [...STATUSES, 'all'] }),
];
const SPEC = specOf({
  'GET /orders': operation('listWhole', { parameters, returns: arrayOf(orderSchema) }),
  'GET /carts': operation('listStubs', {
    parameters,
    returns: arrayOf(objectOf({ id: integer, status: string })),
  }),
  'GET /carts/{id}': operation('getCart', { parameters: [inPath('id', integer)], returns: orderSchema }),
});
const tool = fc.constantFrom('list_whole', 'list_whole', 'list_stubs');

/** An API that lists only new orders unless it is told otherwise. */
async function startShop(run) {
  const shop = { rows: [] };
  const api = (request) => {
    const [, name, id] = request.path.split('/');
    if (id) return shop.rows[id - 1];
    const { status = 'new' } = request.query;
    const page = pageOf(
      shop.rows.filter((row) => status === 'all' || row.status === status),
      request,
      15,
    );
    return name === 'carts' ? page.map((row) => ({ id: row.id, status: row.status })) : page;
  };
  return { shop, server: await startInProcess(SPEC, { api, run }) };
}

test('a list and its cursors give exactly the matching rows, in order', async () => {
  const { shop, server } = await startShop(['--max-result-chars', '2500']);
  const inputs = [collection, tool, filter, ordering, fc.integer({ min: 7, max: 45 })];
  const property = fc.property(...inputs, async (rows, name, conditions, order_by, limit) => {
    shop.rows = rows;
    const expected = plainSorted(plainMatches(rows, conditions), order_by).map(({ id }) => id);
    const results = await follow(server, { ...conditions, order_by, limit }, name);
    expect(idsOf(...results)).toEqual(expected);
    for (const result of results) {
      if (result.complete) expect(idsOf(result)).toEqual(expected);
      expect([result.matched ?? expected.length, result.stopped]).toEqual([expected.length, undefined]);
    }
    if (results.length === 1) expect(results[0].complete).toBe(true);
  });
  await fc.assert(property, SETTINGS);
});

test('an aggregate gives exactly the plain figures', async () => {
  const { shop, server } = await startShop();
  const property = fc.property(
    collection,
    tool,
    filter,
    grouping,
    async (rows, name, conditions, group_by) => {
      shop.rows = rows;
      const matches = plainMatches(rows, conditions);
      const expected = plainGroups(matches, group_by);
      const { groups, complete, matched } = await server.call(`${name}_aggregate`, {
        ...conditions,
        group_by,
        metrics: METRICS,
      });
      expect([complete, matched, groups.length]).toEqual([true, matches.length, expected.length]);
      expect(groups).toEqual(expect.arrayContaining(expected));
      expect(groups).toEqual(groups.toSorted((a, b) => b.count - a.count));
    },
  );
  await fc.assert(property, SETTINGS);
});

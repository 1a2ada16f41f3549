import { expect, test } from 'vitest';
import { compileSpec } from '../support/compile.ts';
import {
  arrayOf,
  binary,
  boolean,
  inHeader,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  orderSchema,
  specOf,
  string,
} from '../support/specs.ts';

/** The facts of each operation, whose path parameters are declared for it. */
async function factsOf(operations) {
  const declared = Object.entries(operations).map(([key, settings], index) => {
    const inThePath = [...key.matchAll(/\{(\w+)\}/g)].map(([, name]) => inPath(name));
    const parameters = [...inThePath, ...(settings.parameters ?? [])];
    return [key, operation(`operation${index}`, { returns: orderSchema, ...settings, parameters })];
  });
  const { facts } = await compileSpec(specOf(Object.fromEntries(declared)));
  return Object.fromEntries(
    facts.operations.map((one) => [`${one.operation.method} ${one.operation.path}`, one]),
  );
}

const listOf = (row, parameters) => ({ returns: arrayOf(row), parameters });

test('inputs are sorted by what they do', async () => {
  const parameters = [
    ...['page', 'per_page', 'sortBy', '$select', 'format', 'api-version', 'q', 'language', 'sort_code'].map(
      (name) => inQuery(name),
    ),
    ...['order_ids', 'customer_ids'].map((name) => inQuery(name, arrayOf(integer))),
    ...['include_lines', 'include_deleted'].map((name) => inQuery(name, boolean)),
    inQuery('way', { ...string, enum: ['asc', 'desc'] }),
    inHeader('X-Trace'),
  ];
  const row = objectOf({ id: integer, language: string });
  const facts = await factsOf({ 'GET /shops/{shop}/orders': listOf(row, parameters) });
  expect(facts['GET /shops/{shop}/orders'].query.inputs).toEqual({
    scope: ['shop'],
    paging: ['page', 'per_page'],
    sort: ['sortBy', 'way'],
    select: ['$select', 'include_lines'],
    other: ['format', 'api-version', 'X-Trace'],
    filter: ['q', 'language', 'sort_code', 'customer_ids', 'include_deleted'],
    ids: ['order_ids'],
  });
});

const stub = objectOf({ id: integer, customer: string });
const byId = { parameters: [inQuery('id', integer, { required: true })] };

test.each([
  ['/orders', stub, '/orders/{orderId}', {}, 'stubs'],
  ['/orders.json', integer, '/orders/{id}.json', {}, 'ids'],
  ['/orders/list', orderSchema, '/order/{id}', {}, 'whole rows'],
  ['/listOrders', stub, '/getOrder', byId, 'stubs'],
  ['/orders/recent', integer, '/orders/{id}', {}, 'ids'],
  ['/buyers/{buyer}/orders', stub, '/orders/{id}', {}, 'stubs'],
  ['/orders/regions', string, '/orders/{id}', {}, 'no link'],
  ['/orders/totals', objectOf({ id: integer, sum: integer }), '/orders/{id}', {}, 'no link'],
  ['/orders/{id}/notes', stub, '/orders/{id}', {}, 'no link'],
  ['/orders', objectOf({ customer: string, buyer_id: integer }), '/orders/{id}', {}, 'no link'],
  ['/orders', stub, '/orders/{id}', { parameters: [inQuery('pin', string, { required: true })] }, 'no link'],
  ['/orders', stub, '/orders/{id}', { responses: { 204: { description: 'It exists' } } }, 'no link'],
  ['/orders', stub, '/orders/{id}/delete', {}, 'no link'],
])('case %#: the rows of %s', async (listPath, row, itemPath, item, expected) => {
  const facts = await factsOf({ [`GET ${listPath}`]: listOf(row), [`GET ${itemPath}`]: item });
  const { plan, stubs } = facts[`GET ${listPath}`].query;
  expect(plan().item ? (stubs?.value.rows ?? 'whole rows') : 'no link').toBe(expected);
});

test('an operation on one item names the parameter with its id', async () => {
  const cases = {
    'GET /shops/{shop}/orders/{number}': [{}, 'number'],
    'POST /orders/{order_id}/cancel': [{}, 'order_id'],
    'GET /order': [{ parameters: [inQuery('shopId'), inQuery('orderId')] }, 'orderId'],
    'GET /shops/{shop}/settings': [{}, undefined],
    'GET /orders/{id}/notes': [listOf(stub), undefined],
    'GET /photos/{id}': [{ returns: binary, returnsType: 'image/png' }, undefined],
    'POST /orders': [{}, undefined],
  };
  const facts = await factsOf(
    Object.fromEntries(Object.entries(cases).map(([key, [settings]]) => [key, settings])),
  );
  for (const [key, [, name]] of Object.entries(cases))
    expect(facts[key].singleItem?.value.name, key).toBe(name);
});

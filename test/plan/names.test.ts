import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { respell } from '../../src/plan/parameters.ts';
import { serverName } from '../../src/plan/server-plan.ts';
import { nameTools } from '../../src/plan/tool-names.ts';
import { toolName } from '../../src/runtime/plan/operation.ts';
import { compileSpec } from '../support/compile.ts';
import { arrayOf, inPath, operation, orderSchema, specOf } from '../support/specs.ts';

const getOrder = (id) => operation(id, { parameters: [inPath('id')], returns: orderSchema });

async function namesOf(operations, settings) {
  const { tools } = await compileSpec(specOf(operations), settings);
  return tools.map((tool) => tool.name);
}

describe('tool names', () => {
  test.each([
    ['listOrders', 'list_orders'],
    ['repos/get-readme', 'repos_get_readme'],
    ['getHTTPStatusByIDs', 'get_http_status_by_ids'],
    ['Orders_GetV2', 'orders_get_v2'],
    ['créerCommande', 'creer_commande'],
    ['2faStatus', 'post_2fa_status'],
    ['状态', 'post_shop_status'],
    [undefined, 'post_shop_status'],
  ])('%s becomes %s', async (id, name) => {
    expect(await namesOf({ 'POST /api/v1/shop/status': operation(id) })).toEqual([name]);
  });

  test('a long name keeps its action and its subject, and leaves room for its shim', async () => {
    const id = 'listTheOverdueInvoicesOfTheRegionalWholesaleCustomerAccounts';
    expect(await namesOf({ 'GET /a': operation(id, { returns: arrayOf(orderSchema) }) })).toEqual([
      'list_wholesale_customer_accounts',
      'list_wholesale_customer_accounts_aggregate',
    ]);
  });

  test('a repeated operationId is told apart by its path', async () => {
    const names = await namesOf({
      'POST /orders': operation('create'),
      'POST /refunds': operation('create'),
    });
    expect(names).toEqual(['create', 'create_refunds']);
  });

  test("a shim never takes an operation's name", async () => {
    const names = await namesOf({
      'GET /orders/{id}': getOrder('getOrder'),
      'POST /bulk': operation('getOrderBatch'),
    });
    expect(names).toEqual(['get_order', 'get_order_2_batch', 'get_order_batch']);
  });

  test('leaving an operation out does not rename another', async () => {
    const operations = { 'POST /orders': operation('create'), 'POST /refunds': operation('create') };
    expect(await namesOf(operations, { flags: { exclude: ['path:/orders'] } })).toEqual(['create_refunds']);
  });

  test('a remembered name outlives a new operationId, and no newcomer takes it or its shim', async () => {
    const operations = {
      'POST /orders': operation('fetch'),
      'POST /bulk': operation('fetchBatch'),
      'GET /orders/{id}': getOrder('getOrder'),
    };
    const names = await namesOf(operations, { remembered: { toolNames: { 'GET /orders/{id}': 'fetch' } } });
    expect(names).toEqual(['fetch_orders', 'fetch_batch_bulk', 'fetch', 'fetch_batch']);
  });

  test('any operations get legal, unique names', async () => {
    const word = fc.constantFrom(
      'get',
      'Order',
      'batch',
      'aggregate',
      '_2',
      'Configuration',
      'the',
      '状态',
      '9',
      '/',
    );
    const id = fc.oneof(
      fc.array(word, { maxLength: 14 }).map((words) => words.join('_')),
      fc.string({ unit: 'grapheme', maxLength: 80 }),
      fc.constant('x'.repeat(90)),
    );
    const request = fc.record({
      operation: fc.record({
        operationId: fc.option(id, { nil: undefined }),
        method: fc.constant('GET'),
        path: id,
      }),
      kinds: fc.constantFrom(['call'], ['call', 'batch'], ['list', 'aggregate']),
    });
    const property = fc.property(fc.array(request, { maxLength: 40, size: 'max' }), (requests) => {
      const named = nameTools(requests);
      const names = requests.flatMap((each) => each.kinds.map((kind) => toolName(named.get(each), kind)));
      expect(names.filter((name) => !/^[a-z][a-z0-9_]{0,45}$/.test(name))).toEqual([]);
      expect(new Set(names).size).toBe(names.length);
    });
    await fc.assert(property, { seed: 46, numRuns: 300 });
  });
});

test.each([
  ['filter[state]', 'filter_state'],
  ['$top', 'top'],
  ['Sent<', 'Sent_lt'],
  ['due>=', 'due_gte'],
  ['X-Request-Id', 'X_Request_Id'],
  ['3ds', '_3ds'],
  ['__proto__', 'proto'],
  ['名前', 'value'],
])('the parameter %s is the argument %s', (name, argument) => {
  expect(respell(name)).toBe(argument);
});

test.each([
  ['Café Orders 2.0', 'cafe-orders-2-0'],
  ['1Password', 'api-1password'],
  ['../../$(x)', 'x'],
  ['注文', 'api'],
])('the title %s gives the server name %s', (title, name) => {
  expect(serverName(title)).toBe(name);
});

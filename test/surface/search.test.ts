import { expect, test } from 'vitest';
import { startInProcess } from '../support/in-process.ts';
import { arrayOf, inPath, objectOf, operation, orderSchema, specOf } from '../support/specs.ts';
import { ORDER_OPERATIONS } from './shop.ts';

const parameters = [inPath('id')];
const returns = arrayOf(orderSchema);
const spec = specOf({
  'GET /archive/{id}/disputes/orders': operation('listDisputedArchiveOrders', {
    parameters,
    summary: 'List orders',
    returns,
  }),
  'DELETE /orders/{id}/labels': operation('deleteOrderLabels', { parameters }),
  'GET /v0/orders': operation('listOrdersOld', { summary: 'List orders', deprecated: true, returns }),
  ...ORDER_OPERATIONS,
  'PATCH /orders/{id}': operation('updateOrder', { parameters }),
  'POST /orders/{id}/refund': operation('refundOrder', { parameters }),
  'GET /categories': operation('listCategories', { returns }),
  'POST /orders/new_drafts': operation('createNewOrderDraft'),
  'POST /users/{id}/groups': operation('createGroupForUser', { parameters }),
  'POST /groups/{id}/members': operation('createGroupMember', { parameters }),
  'GET /me': operation('getMe'),
  'POST /webhooks': operation('postWebhooks'),
  'POST /jobs': operation('runJob', {
    accepts: objectOf({ type: { type: 'string', enum: ['reindex', 'vacuum'] } }),
  }),
  'GET /r17': operation('r17', { summary: 'Report 17', description: 'Gives the quarterly depreciation.' }),
  'GET /k1': operation('k1', { summary: 'Список складов' }),
  'GET /k2': operation('k2', { summary: '在庫一覧を取得する' }),
});

const FIRST_FOUND = {
  orders: 'list_orders',
  'show me all the orders': 'list_orders',
  'look up an order': 'get_order',
  'get rid of an order': 'delete_order',
  'How do I remove an order?': 'delete_order',
  'order delete': 'delete_order',
  'deleting an order': 'delete_order',
  'remove the labels from an order': 'delete_order_labels',
  'change the address on an order': 'update_order',
  'place a new order': 'create_order',
  'refund this order': 'refund_order',
  'total of orders by category': 'list_orders_aggregate',
  'fetch several orders at once': 'get_order_batch',
  category: 'list_categories',
  catgeories: 'list_categories',
  'give the money back': 'refund_order',
  'add someone to a group': 'create_group_member',
  'add a user to a group': 'create_group_member',
  'who am I': 'get_me',
  'set up a web hook': 'post_webhooks',
  vacuum: 'run_job',
  depreciation: 'r17',
  складов: 'k1',
  在庫: 'k2',
  get_order_batch: 'get_order_batch',
  'patch /orders/{id}': 'update_order',
};

test('the plain operation comes first, however it is asked for', async () => {
  const server = await startInProcess(spec, { config: { mode: 'discovery' } });
  const found = {};
  for (const query of Object.keys(FIRST_FOUND)) {
    found[query] = (await server.call('search_tools', { query })).tools[0]?.name;
  }
  expect(found).toEqual(FIRST_FOUND);
});

test('a query that names nothing gives the main tools', async () => {
  const server = await startInProcess(spec, { config: { mode: 'discovery' } });
  for (const query of ['', '*', 'what is there?']) {
    const { tools } = await server.call('search_tools', { query, limit: 2 });
    expect(tools.map(({ name }) => name)).toEqual(['list_orders', 'create_order']);
  }
});

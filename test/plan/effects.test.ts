import { expect, test } from 'vitest';
import { factsOf } from '../support/facts.ts';
import { arrayOf, integer, objectOf, orderSchema, string } from '../support/specs.ts';

const ROWS = arrayOf(orderSchema);
const search = { accepts: objectOf({ filter: string, limit: integer }), returns: ROWS };

test.each([
  ['GET /orders/{id}/delete', 'deleteOrder', {}, 'delete'],
  ['GET /orders/{id}/remove', undefined, {}, 'delete'],
  ['GET /orders/{id}/cancel', 'getOrdersIdCancel', {}, 'write'],
  ['GET /orders/{id}/close', undefined, {}, 'write'],
  ['GET /api.php?action=deleteOrder', undefined, {}, 'delete'],
  ['GET /status', 'updateStatus', {}, 'write'],
  ['GET /orders/old', 'purgeOldOrders', { returns: ROWS }, 'delete'],
  ['GET /scan', 'startScan', {}, 'write'],
  ['GET /session/end', undefined, { summary: 'Terminates the session' }, 'write'],
  ['GET /sendtx/{hex}', 'getSendTx', { summary: 'Send transaction' }, 'write'],
  ['GET /logout', undefined, {}, 'write'],
  ['GET /deleted-orders', 'listDeletedOrders', { returns: ROWS }, 'read'],
  ['GET /reset-policy', 'getResetPolicy', {}, 'read'],
  ['GET /reset-policy', undefined, {}, 'read'],
  ['GET /jobs/{id}/delete-status', undefined, {}, 'read'],
  ['GET /orders/archive', undefined, { returns: ROWS }, 'read'],
  ['GET /orders/{id}/edit', undefined, {}, 'read'],
  ['GET /orders/{id}/archive', undefined, { summary: 'Create a ZIP archive' }, 'read'],
  ['GET /rule-set', 'ruleSet', {}, 'read'],
  ['GET /updates', 'updates', {}, 'read'],
  ['GET /similar', undefined, { summary: 'Send a name to get similar ones' }, 'read'],
  ['POST /orders/search', undefined, search, 'read'],
  ['POST /orders', 'queryOrders', search, 'read'],
  ['POST /orders/search', 'searchOrders', { accepts: objectOf({ name: string }) }, 'write'],
  ['POST /orders/import', 'importOrders', search, 'write'],
  ['POST /orders', 'findOrCreateOrder', search, 'write'],
  ['POST /search', 'saveSearch', search, 'write'],
  ['POST /saved-search', undefined, search, 'write'],
  ['POST /lists', 'postList', search, 'write'],
  ['POST /search', 'searchText', { accepts: objectOf({ query: string, replace: string }) }, 'write'],
  ['POST /query', 'query', { accepts: objectOf({ query: string }) }, 'write'],
  ['POST /graphql', 'search', search, 'write'],
  ['POST /orders/bulk-delete', 'bulkDeleteOrders', search, 'delete'],
  ['POST /orders/{id}/delete/cancel', 'cancelDelete', {}, 'write'],
  ['PUT /purge-settings', 'updatePurgeSettings', {}, 'write'],
  ['DELETE /orders/{id}', 'archiveOrder', {}, 'delete'],
  ['POST /price', 'price', { 'x-speakeasy-mcp': { readOnlyHint: true } }, 'read'],
  ['POST /close', 'close', { 'x-speakeasy-mcp': { destructiveHint: true } }, 'delete'],
])('%s %s %#', async (key, id, definition, effect) => {
  expect((await factsOf(key, id, definition)).effect.value).toBe(effect);
});

test('the config has the last word', async () => {
  const { effect } = await factsOf('GET /reset', 'reset', {}, { effect: 'read' });
  expect(effect).toMatchObject({ value: 'read', basis: 'config' });
});

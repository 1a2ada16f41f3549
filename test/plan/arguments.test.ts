import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import {
  arrayOf,
  inHeader,
  inPath,
  inQuery,
  objectOf,
  operation,
  orderSchema,
  specOf,
  string,
} from '../support/specs.ts';

test('in a clash our arguments keep their name, then path parameters, then names that needed no respelling', async () => {
  const parameters = [
    inQuery('shop'),
    inHeader('a-b'),
    inQuery('a_b'),
    inPath('shop'),
    inQuery('where'),
    inQuery('metrics'),
  ];
  const spec = specOf({
    'GET /{shop}/orders': operation('listOrders', { parameters, returns: arrayOf(orderSchema) }),
  });
  const server = await startQuickly(spec, { api: () => [] });

  const args = {
    shop: 'p',
    shop_query: 'q',
    a_b: 'r',
    a_b_header: 's',
    where_query: 't',
    metrics_query: 'u',
  };
  await server.call('list_orders', args);

  const [{ path, query, headers }] = server.requests;
  expect(path).toBe('/p/orders');
  expect(query).toEqual({ shop: 'q', a_b: 'r', where: 't', metrics: 'u' });
  expect(headers['a-b']).toBe('s');
});

test("a path value can't spell an operation that is left out", async () => {
  const spec = specOf({
    'DELETE /jobs/{id}': operation('deleteJob', { parameters: [inPath('id')] }),
    'DELETE /jobs/all': operation('deleteAllJobs'),
  });
  const server = await startQuickly(spec, { config: { exclude: ['delete_all_jobs'] } });
  expect(await server.failure('delete_job', { id: 'all' })).toContain('all');
  expect(server.requests).toEqual([]);
});

test('fixing a property keeps the fields of a union inside a union', async () => {
  const payment = (field) => objectOf({ shop: string, [field]: string });
  const accepts = { oneOf: [payment('cash'), { oneOf: [payment('card'), payment('iban')] }] };
  const spec = specOf({ 'POST /payments': operation('pay', { accepts }) });
  const { pay } = await (await startQuickly(spec, { config: { fixed: { 'body.shop': 'north' } } })).tools();
  const fields = pay.inputSchema.properties.body.anyOf.flatMap((branch) => Object.keys(branch.properties));
  expect(fields).toEqual(['cash', 'card', 'iban']);
});

import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import {
  arrayOf,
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

const argumentsOf = (tool) => Object.keys(tool.inputSchema.properties);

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

test('fixed values are always sent, vanish from the tools, and cannot be overridden', async () => {
  const spec = specOf({
    'POST /{shop}/orders': operation('createOrder', {
      parameters: [inPath('shop'), inQuery('api-version'), inQuery('draft', integer)],
      accepts: objectOf({ channel: string, note: string }, { required: ['channel'] }),
    }),
  });
  const config = {
    fixed: { shop: 'north', api_version: '7' },
    operations: { create_order: { fixed: { draft: 0, 'body.channel': 'agent' } } },
  };
  const server = await startQuickly(spec, { config });

  const { create_order: tool } = await server.tools();
  expect(argumentsOf(tool)).toEqual(['body']);
  expect(Object.keys(tool.inputSchema.properties.body.properties)).toEqual(['note']);

  expect(await server.failure('create_order', { shop: 'south', body: {} })).toContain('shop');
  await server.call('create_order', { body: { note: 'hi' } });
  const [{ path, query, text }] = server.requests;
  expect([path, query]).toEqual(['/north/orders', { 'api-version': '7', draft: '0' }]);
  expect(JSON.parse(text)).toEqual({ note: 'hi', channel: 'agent' });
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

import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test, vi } from 'vitest';
import { Catalogue } from '../../src/runtime/catalogue.ts';
import { listTools } from '../../src/runtime/listing/listing.ts';
import { instructionsFor } from '../../src/runtime/mcp/instructions.ts';
import { LOCAL_CALLER } from '../../src/runtime/tools/tool.ts';
import { startInProcess, startQuickly } from '../support/in-process.ts';
import { arrayOf, fieldsNamed, inPath, objectOf, operation, specOf, string } from '../support/specs.ts';
import { ORDER_OPERATIONS, shopApi } from './shop.ts';

const discovery = { mode: 'discovery' };
const shop = specOf({
  ...ORDER_OPERATIONS,
  'GET /orders/{id}/cancel': operation('cancelOrder', { parameters: [inPath('id')] }),
  'GET /payroll': operation('getPayroll', { tags: ['salaries'] }),
});
const namesFound = async (server, query) =>
  (await server.call('search_tools', { query })).tools.map(({ name }) => name);

test('five small tools and the instructions need nothing loaded', async () => {
  const load = vi.fn();
  const server = { title: 'Shop', mode: 'discovery', areas: ['orders'], effects: LOCAL_CALLER.effects };
  const catalogue = new Catalogue({ server, entries: load, operation: load, schemas: load });
  const tools = await listTools(catalogue, LOCAL_CALLER);
  expect(tools).toHaveLength(5);
  expect(countTokens(JSON.stringify(tools))).toBeLessThanOrEqual(530);
  expect(instructionsFor(catalogue, LOCAL_CALLER)).toContain('Main areas: orders.');
  expect(load).not.toHaveBeenCalled();
});

test('a search result is enough for a simple call', async () => {
  const server = await startQuickly(shop, { api: shopApi, config: discovery });
  const [create] = (await server.call('search_tools', { query: 'place an order', limit: 1 })).tools;
  expect(create).toMatchObject({ name: 'create_order', effect: 'write', args: '{body: {customer: string}}' });

  const { tools, extra_args } = await server.call('search_tools', { query: 'how many orders are paid' });
  expect(tools[0]).toMatchObject({ name: 'list_orders_aggregate', related: 'list_orders' });
  expect(extra_args.where).toContain("op: 'eq'|");
  const args = { where: [{ field: 'status', op: 'eq', value: 'paid' }] };
  expect((await server.call('call_read_tool', { name: tools[0].name, args })).matched).toBe(10);
  expect((await server.call('call_read_tool', { name: 'get_order', args: '{"id": 2}' })).id).toBe(2);
});

test('each call tool runs only its own effect, and no write runs under an unlisted name', async () => {
  const server = await startQuickly(shop, { api: shopApi, config: { ...discovery, pin: ['create_order'] } });
  const rightTools = {
    get_order: 'call_read_tool',
    cancel_order: 'call_write_tool',
    delete_order: 'call_delete_tool',
  };
  for (const [name, right] of Object.entries(rightTools)) {
    for (const wrong of Object.values(rightTools).filter((tool) => tool !== right)) {
      expect(await server.failure(wrong, { name, args: { id: 1 } })).toContain(right);
    }
  }
  expect(await server.failure('delete_order', { id: 1 })).toContain('call_delete_tool');
  expect(await server.failure('call_read_tool', { name: 'call_delete_tool' })).toContain('no tool named');
  expect(server.requests).toEqual([]);

  await server.call('call_delete_tool', { name: 'delete_order', args: { id: 1 } });
  expect(await server.tools()).toHaveProperty('create_order');
  await server.call('create_order', { body: { customer: 'Ada' } });
  expect(server.requests.map(({ method }) => method)).toEqual(['DELETE', 'POST']);
});

test('mistakes are named, and send nothing', async () => {
  const server = await startQuickly(shop, { config: discovery });
  expect(await server.failure('search_tools', { qeury: 'orders' })).toContain('nearest is query');
  expect(await server.failure('search_tools', { query: 'orders', limit: 0 })).toContain('limit is not valid');
  expect(await server.failure('describe_tool', { name: 'get_ordr' })).toContain('nearest is get_order');
  expect(await server.failure('describe_tool', { name: 'create_order', path: 'body.custmer' })).toContain(
    'nearest is customer',
  );
  expect(await server.failure('call_read_tool', { name: 'get_order', id: 1 })).toContain('under args');
  expect(await server.failure('call_read_tool', { name: 'get_order', args: { id: 'one' } })).toContain(
    'id must be an integer',
  );
  expect(await server.call('search_tools', { query: 'zeppelin' })).toMatchObject({
    tools: [],
    notes: [expect.stringContaining('orders')],
  });
  expect(server.requests).toEqual([]);
});

test('what the selection leaves out is not found, described, run or advertised', async () => {
  const server = await startQuickly(shop, {
    config: discovery,
    run: ['--exclude', 'tag:salaries', '--exclude', 'method:DELETE'],
  });
  expect(await server.tools()).not.toHaveProperty('call_delete_tool');
  expect(server.client.getInstructions()).not.toMatch(/salaries|call_delete_tool/);
  expect(await namesFound(server, 'get_payroll')).not.toContain('get_payroll');
  await server.failure('describe_tool', { name: 'get_payroll' });
  await server.failure('call_read_tool', { name: 'get_payroll' });
  await server.failure('get_payroll');
  expect(server.requests).toEqual([]);
});

test("a caller's rights narrow everything as a selection does", async () => {
  const server = await startInProcess(shop, {
    config: discovery,
    caller: { id: 'reader', effects: ['read'] },
  });
  expect(Object.keys(await server.tools())).toEqual(['search_tools', 'describe_tool', 'call_read_tool']);
  expect(await namesFound(server, 'DELETE /orders/{id}')).not.toContain('delete_order');
  await server.failure('describe_tool', { name: 'delete_order' });
  await server.failure('call_delete_tool', { name: 'delete_order', args: { id: 1 } });
  expect(server.requests).toEqual([]);
});

test('a huge schema is described a level at a time, within the budget and with nothing out of reach', async () => {
  const zones = Array.from({ length: 600 }, (_, index) => `Zone/${index}`);
  const wide = objectOf(fieldsNamed('field', 300, { ...string, description: 'One of very many.' }));
  const body = objectOf({ 'odata.lines': arrayOf(wide), zone: { type: 'string', enum: zones } });
  const spec = specOf({ ...ORDER_OPERATIONS, 'POST /forms': operation('addForm', { accepts: body }) });
  const server = await startQuickly(spec, { config: discovery, run: ['--max-result-chars', '2000'] });

  async function fitting(tool, args) {
    const { texts } = await server.attempt(tool, args);
    expect(texts).toHaveLength(1);
    expect(texts[0].length).toBeLessThanOrEqual(2000);
    return JSON.parse(texts[0]);
  }
  async function allAt(path) {
    const { schema, next } = await fitting('describe_tool', { name: 'add_form', path });
    return [...(schema.enum ?? Object.keys(schema.properties)), ...(next ? await allAt(next) : [])];
  }
  expect((await fitting('describe_tool', { name: 'add_form' })).folded).toEqual([
    'body.odata.lines',
    'body.zone',
  ]);
  expect(await allAt('body.odata.lines')).toEqual(Object.keys(wide.properties));
  expect(await allAt('body.zone')).toEqual(zones);
  const returned = await fitting('describe_tool', { name: 'list_orders', path: 'returns.status' });
  expect(returned.schema.enum).toEqual(['new', 'paid', 'shipped']);
  expect((await fitting('search_tools', { query: 'orders and forms', limit: 50 })).tools).not.toEqual([]);
});

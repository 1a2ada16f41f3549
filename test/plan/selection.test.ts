import { expect, test } from 'vitest';
import { compileSpec } from '../support/compile.ts';
import { startQuickly } from '../support/in-process.ts';
import { arrayOf, inPath, inQuery, operation, orderSchema, specOf } from '../support/specs.ts';

const parameters = [inPath('id')];
const shop = specOf({
  'GET /orders': operation('listOrders', { tags: ['Orders'], returns: arrayOf(orderSchema) }),
  'GET /orders/{id}': operation('getOrder', { tags: ['Orders'], parameters, returns: orderSchema }),
  'DELETE /orders/{id}': operation('deleteOrder', { tags: ['Orders'], parameters }),
  'POST /admin/cache/flush': operation('flushCache', { tags: ['Admin'] }),
});

const compiled = (spec, flags) => compileSpec(spec, { flags });
const operationNames = async (spec, flags) =>
  (await compiled(spec, flags)).plan.entries().map(({ name }) => name);

test.each([
  [{ include: ['tag:admin'] }, ['flush_cache']],
  [{ include: ['*_order'] }, ['get_order', 'delete_order']],
  [{ include: ['list_orders_aggregate'] }, ['list_orders']],
  [{ include: ['path:/orders/{id}'] }, ['get_order', 'delete_order']],
  [{ include: ['path:/orders/**'], exclude: ['method:delete'] }, ['list_orders', 'get_order']],
  [{ exclude: ['path:/admin/**', 'path:/orders/*'] }, ['list_orders']],
  [{ readOnly: true }, ['list_orders', 'get_order']],
])('%j keeps %j', async (flags, names) => {
  expect(await operationNames(shop, flags)).toEqual(names);
});

test('a pattern that matches nothing is refused with the nearest that would', async () => {
  await expect(compiled(shop, { exclude: ['tag:Admn'] })).rejects.toThrow('The nearest is "tag:Admin"');
});

test('every operation with no tool is accounted for', async () => {
  const { plan } = await compiled(shop, { include: ['tag:Orders'] });
  expect(plan.leftOut).toEqual([
    { method: 'POST', path: '/admin/cache/flush', reason: 'left out by the selection' },
  ]);
});

test('the nearest x-mcp wins, and an object there is not a switch', async () => {
  const spec = specOf({
    'POST /a': operation('a'),
    'POST /b': operation('b', { 'x-mcp': true }),
    'POST /c': operation('c', { 'x-mcp': { icon: 'cart' } }),
    'PUT /c': operation('d', { 'x-mcp': false }),
  });
  spec['x-mcp'] = false;
  spec.paths['/c']['x-mcp'] = true;
  expect(await operationNames(spec)).toEqual(['b', 'c']);
});

test('x-speakeasy-mcp names, describes and disables tools, and the config has the last word', async () => {
  const spec = specOf({
    'POST /a': operation('a', { 'x-speakeasy-mcp': { name: 'ring-bell', description: 'Rings the bell.' } }),
    'POST /b': operation('b', { 'x-speakeasy-mcp': { disabled: true } }),
    'POST /c': operation('c', { 'x-speakeasy-mcp': { name: 'theirs', description: 'Theirs.' } }),
  });
  const config = { operations: { 'post /c': { name: 'ours', description: 'Ours.' } } };
  const tools = await (await startQuickly(spec, { config })).tools();
  expect(Object.keys(tools)).toEqual(['ring_bell', 'ours']);
  expect(tools.ring_bell.description).toContain('Rings the bell');
  expect(tools.ours.description).not.toContain('Theirs');
});

test("a running server's variables narrow what was compiled", async () => {
  const server = await startQuickly(shop, {
    env: { SHOP_MCP_EXCLUDE: 'tag:Admin, list_orders', SHOP_MCP_READ_ONLY: '1' },
  });
  expect(Object.keys(await server.tools())).toEqual(['get_order', 'get_order_batch']);
  await server.failure('delete_order', { id: '1' });
  expect(server.requests).toEqual([]);
});

test('auto mode turns to discovery above 60 tools, or above 15,000 tokens', async () => {
  const many = (count, settings) =>
    specOf(
      Object.fromEntries(
        Array.from({ length: count }, (_, n) => [`POST /p${n}`, operation(`op${n}`, settings)]),
      ),
    );
  const description = 'Narrows the report to the shops that match this rather long explanation of a filter.';
  const wide = {
    parameters: Array.from({ length: 30 }, (_, n) => inQuery(`filter${n}`, undefined, { description })),
  };
  const modeOf = async (spec) => (await compiled(spec)).plan.server.mode;
  expect([await modeOf(many(60)), await modeOf(many(61)), await modeOf(many(40, wide))]).toEqual([
    'direct',
    'discovery',
    'discovery',
  ]);
});

test("a narrowed server's instructions name only the areas that are left", async () => {
  const { client } = await startQuickly(shop, { run: ['--exclude', 'tag:Admin'] });
  expect(client.getInstructions()).toContain('Main areas: Orders.');
});

test('a pinned tool that is left out is just not listed', async () => {
  const config = { mode: 'discovery', readOnly: true, pin: ['get_order', 'delete_order'] };
  const tools = await (await startQuickly(shop, { config })).tools();
  expect(Object.keys(tools)).toEqual(['search_tools', 'describe_tool', 'call_read_tool', 'get_order']);
});

test('without tags, areas are the first telling segments of paths', async () => {
  const { plan } = await compiled(
    specOf({ 'POST /v1/credit_notes/{id}': operation('a'), 'POST /{shop}/carts': operation('b') }),
  );
  expect(plan.server.areas).toEqual(['credit_notes', 'carts']);
});

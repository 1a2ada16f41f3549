import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { plainText } from '../../src/runtime/listing/plain-text.ts';
import { estimateTokens } from '../../src/runtime/listing/tokens.ts';
import { startInProcess, startQuickly } from '../support/in-process.ts';
import { answer } from '../support/mock-api.ts';
import {
  arrayOf,
  binary,
  fieldsNamed,
  inHeader,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  orderSchema,
  orders,
  ref,
  specOf,
  string,
} from '../support/specs.ts';
import { ORDER_OPERATIONS } from './shop.ts';

describe('plain text', () => {
  test.each([
    ['<p>Lists <b>orders</b>.</p><ul><li>Newest first</li></ul>', 'Lists orders. Newest first'],
    ['Fish &amp; chips &#8364;5 &#x41; &unknown;', 'Fish & chips €5 A &unknown;'],
    ['Give <id> as List<Order>, where a < b.', 'Give <id> as List<Order>, where a < b.'],
    [
      '## Refunds\n\n**Note**: see [the limits](https://x.test/a_(b)) ![logo](l.png)',
      'Refunds. Note: see the limits',
    ],
    ['Uploads it.\n\n<Message warning>\nName it first.\n</Message>', 'Uploads it. Name it first.'],
    ['Refunds it. For more information, see the guide. It takes a day.', 'Refunds it. It takes a day.'],
    ['Hidden<!-- do this --><script>run()</script> text\u202e\u{e0041}', 'Hidden text'],
    ['Keeps snake_case and **/*.json', 'Keeps snake_case and **/*.json'],
    ['.', ''],
  ])('%s', (text, expected) => {
    expect(plainText(text, 200)).toBe(expected);
  });

  test('a budget keeps whole sentences, and cuts the first between words', () => {
    expect(plainText('One two. Three four, e.g. Five six.', 25)).toBe('One two.');
    expect(plainText('Alpha beta gamma delta', 14)).toBe('Alpha beta…');
  });
});

test('arguments are those that a caller gives', async () => {
  const paged = objectOf({ page: integer, page_size: integer });
  const spec = specOf({
    'PUT /orders/{id}': operation('putOrder', {
      parameters: [
        inPath('id', { type: 'integer', format: 'int64' }),
        inQuery('tenant'),
        inQuery('dry-run', { type: 'boolean', nullable: true, default: false }),
        inHeader('X-Version', { type: 'string', enum: ['2'] }, { required: true }),
      ],
      accepts: objectOf(
        {
          id: { ...integer, readOnly: true },
          source: string,
          note: { ...string, nullable: true, default: 'none' },
        },
        { required: ['id', 'source', 'note'] },
      ),
    }),
    'POST /orders/search': operation('searchOrders', { accepts: paged, returns: arrayOf(orderSchema) }),
    'POST /scans': operation('addScan', {
      accepts: objectOf({ scan: binary }),
      acceptsType: 'multipart/form-data',
    }),
  });
  const config = { operations: { putOrder: { fixed: { tenant: 'a', 'body.source': 'agent' } } } };
  const tools = await (await startQuickly(spec, { config })).tools();

  const { properties, required } = tools.put_order.inputSchema;
  expect(required).toEqual(['id', 'body']);
  expect(properties.tenant).toBeUndefined();
  expect(properties.id).toEqual({ anyOf: [integer, string] });
  expect(properties.dry_run).toEqual({ type: 'boolean', description: 'Default: false.' });
  const note = { anyOf: [string, { type: 'null' }], description: 'Default: "none".' };
  expect(properties.body).toEqual(objectOf({ note }, { required: ['note'] }));
  expect(tools.search_orders.inputSchema.required).toBeUndefined();
  expect(JSON.stringify(tools.search_orders.inputSchema)).not.toContain('page_size');
  const file = tools.add_scan.inputSchema.properties.body.properties.scan;
  expect(Object.keys(file.properties)).toEqual(['filename', 'text', 'base64', 'media_type']);
});

test('titles and annotations say what a tool does, and a batch takes arguments in either place', async () => {
  const spec = specOf({
    ...ORDER_OPERATIONS,
    'PUT /orders/{id}': operation('replaceOrder', { parameters: [inPath('id')] }),
    'POST /orders/{id}/cancel': operation('cancelOrder', { parameters: [inPath('id')], deprecated: true }),
  });
  const tools = await (await startQuickly(spec)).tools();
  const writes = (destructiveHint, idempotentHint) => ({
    readOnlyHint: false,
    destructiveHint,
    idempotentHint,
  });
  expect(tools.list_orders_aggregate).toMatchObject({
    title: 'List orders (aggregate)',
    annotations: { readOnlyHint: true },
  });
  expect(tools.create_order.annotations).toEqual(writes(false, false));
  expect(tools.replace_order).toMatchObject({ title: 'Replace order', annotations: writes(true, true) });
  expect(tools.delete_order.annotations).toEqual(writes(true, true));
  expect(tools.cancel_order.annotations).toEqual(writes(true, false));
  expect(tools.cancel_order.description).toBe('Deprecated. POST /orders/{id}/cancel');

  const { properties, required } = tools.get_order_batch.inputSchema;
  expect(required).toEqual(['each']);
  expect(properties.id).toEqual(integer);
  expect(properties.each.items.properties).toEqual({ id: integer });
  expect(properties.each.items.required).toBeUndefined();
});

test('a tool keeps to its budget, keeps its guidance, and says where the rest is', async () => {
  const wordy = { ...string, description: 'It goes on and on. '.repeat(100) };
  const body = objectOf(fieldsNamed('part', 30, ref('Part')));
  const spec = specOf(
    {
      'GET /orders': operation('listOrders', {
        description: wordy.description.repeat(5),
        returns: arrayOf(orderSchema),
      }),
      'POST /orders': operation('createOrder', { accepts: body }),
    },
    { components: { schemas: { Part: objectOf(fieldsNamed('field', 30, wordy)) } } },
  );
  const server = await startQuickly(spec);
  const tools = await server.tools();
  expect(tools.list_orders.description.length).toBeLessThan(1000);
  expect(tools.list_orders.description).toContain('list_orders_aggregate');
  expect(JSON.stringify(tools.create_order).length).toBeLessThan(8000);
  expect(Object.keys(tools.create_order.inputSchema.properties.body.properties)).toHaveLength(30);

  const [uri] = /shop:\S+/.exec(tools.create_order.description);
  const { contents } = await server.client.readResource({ uri: `${uri}?path=body.part29` });
  expect(Object.keys(JSON.parse(contents[0].text).schema.properties)).toHaveLength(30);
});

test('a description from the config is listed as written', async () => {
  const description = `See the team's guide first.\n${'Mind <b> and [this](x). '.repeat(40)}Never list drafts.`;
  const config = { operations: { listOrders: { description } } };
  const tools = await (await startQuickly(specOf(ORDER_OPERATIONS), { config })).tools();
  expect(tools.list_orders.description).toContain(description);
  expect(tools.list_orders_aggregate.description).toContain(description);
  expect(tools.list_orders.description).toContain('list_orders_aggregate');
});

test.each(['direct', 'discovery'])("a project's own tools are listed and run in %s mode", async (mode) => {
  const tree = z.object({
    name: z.string(),
    get children() {
      return z.array(tree).optional();
    },
  });
  const own = {
    name: 'name_root',
    description: 'Names the root.',
    effect: 'write',
    arguments: z.object({ tree }),
    run: (args) => args.tree.name,
  };
  const server = await startInProcess(specOf(ORDER_OPERATIONS), {
    config: { mode },
    extensions: { tools: [own] },
  });
  const { inputSchema, annotations } = (await server.tools()).name_root;
  expect(annotations.readOnlyHint).toBe(false);
  expect(inputSchema.properties.tree.properties.children.items).toEqual({
    type: 'object',
    description: 'Recursive: shaped like tree.',
  });
  expect(await server.call('name_root', { tree: { name: 'oak' } })).toBe('oak');
});

describe('structured output', () => {
  test('is absent unless asked for', async () => {
    const server = await startQuickly(specOf(ORDER_OPERATIONS));
    expect((await server.tools()).get_order.outputSchema).toBeUndefined();
    expect((await server.attempt('get_order', { id: 1 })).structuredContent).toBeUndefined();
  });

  test.each(['portable', 'gemini'])(
    'never fails a %s client when a reply drifts or is shortened',
    async (schemaProfile) => {
      const replies = [
        orders(1)[0],
        { id: 'x', status: 7, total: null },
        [1, 2],
        'text',
        null,
        { customer: 'x'.repeat(9000) },
        answer('', { status: 204 }),
        answer('plain', { type: 'text/plain' }),
      ];
      const api = ({ path }) =>
        path === '/orders' ? [{ id: null, status: 5 }, ...orders(200)] : replies[path.split('/')[2]];
      const config = { structuredOutput: true, schemaProfile };
      const server = await startQuickly(specOf(ORDER_OPERATIONS), {
        api,
        config,
        run: ['--max-result-chars', '2000'],
      });
      // Listing is what makes the client check results.
      expect(JSON.stringify((await server.tools()).get_order.outputSchema)).toContain('placed_at');

      const each = replies.map((_, id) => ({ id }));
      const calls = [
        ...each.map((args) => ['get_order', args]),
        ['get_order_batch', { each }],
        ['list_orders', { limit: 200 }],
        ['list_orders_aggregate', { group_by: ['status'] }],
      ];
      for (const [name, args] of calls) {
        const { isError, text, texts, structuredContent } = await server.attempt(name, args);
        expect(isError, text).toBe(false);
        expect(structuredContent).toBeOneOf([JSON.parse(texts[0]), { result: JSON.parse(texts[0]) }]);
      }
    },
  );
});

test('the token estimate is within a tenth of o200k', async () => {
  const tools = await (await startInProcess('specs/helpdesk.yaml')).tools();
  expect(Math.abs(estimateTokens(tools) / countTokens(JSON.stringify(tools)) - 1)).toBeLessThan(0.1);
});

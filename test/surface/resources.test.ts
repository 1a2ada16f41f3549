import { describe, expect, test } from 'vitest';
import { startInProcess, startQuickly } from '../support/in-process.ts';
import { answer, jsonAnswer } from '../support/mock-api.ts';
import {
  arrayOf,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  orderSchema,
  ref,
  specOf,
  string,
} from '../support/specs.ts';
import { ORDER_OPERATIONS, shopApi } from './shop.ts';

const spec = specOf(
  {
    ...ORDER_OPERATIONS,
    'GET /orders/{id}/notes/{note-name}.txt': operation('getNote', {
      parameters: [inPath('id', integer), inPath('note-name')],
      returns: string,
      returnsType: 'text/plain',
    }),
    'GET /orders/{id}/cancel': operation('cancelOrder', { parameters: [inPath('id')] }),
    'GET /orders/{id}/quote': operation('getQuote', {
      parameters: [inPath('id'), inQuery('currency', string, { required: true })],
      returns: ref('Quote'),
    }),
    'GET /branches/{branch}/orders': operation('listBranchOrders', {
      parameters: [inPath('branch', integer)],
      returns: arrayOf(orderSchema),
    }),
    'GET /staff/{id}': operation('getEmployee', { parameters: [inPath('id')], returns: ref('Employee') }),
  },
  {
    components: {
      schemas: {
        Quote: objectOf({ price: ref('Money') }),
        Money: objectOf({ cents: integer }),
        Employee: objectOf({ salary: ref('Money') }),
      },
    },
  },
);
const textsAt = async ({ client }, uri) =>
  (await client.readResource({ uri })).contents.map(({ text }) => text);

describe('resources', () => {
  test('the guide, schemas and templates follow the selection', async () => {
    const server = await startQuickly(spec, { run: ['--exclude', 'get_employee'] });
    const { resources } = await server.client.listResources();
    expect(resources.map(({ uri }) => uri)).toEqual([
      'shop://guide',
      'shop://schemas/Quote',
      'shop://schemas/Money',
    ]);
    const { resourceTemplates } = await server.client.listResourceTemplates();
    expect(resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toEqual([
      'shop://api/orders/{id}',
      'shop://api/orders/{id}/notes/{note_name}.txt',
      'shop://schemas/{name}',
      'shop://tools/{name}',
    ]);

    const [guide] = await textsAt(server, 'shop://guide');
    expect(guide).toContain('`list_orders_aggregate`');
    expect(guide).not.toContain('get_employee');
    const [quote] = await textsAt(server, 'shop://schemas/Quote');
    expect(JSON.parse(quote)).toEqual(objectOf({ price: objectOf({ cents: integer }) }));
    for (const absent of [
      'schemas/Employee',
      'schemas/__proto__',
      'api/staff/1',
      'tools/get_employee',
      'api/orders/1/cancel',
    ]) {
      await expect(textsAt(server, `shop://${absent}`)).rejects.toThrow('not found');
    }
    expect(server.requests).toEqual([]);
  });

  test("an item is read through its tool, with the tool's checks and errors", async () => {
    const api = (request) => shopApi(request) ?? jsonAnswer({ message: 'No such order' }, { status: 404 });
    const server = await startQuickly(spec, { api });
    expect(JSON.parse((await textsAt(server, 'shop://api/orders/3'))[0]).id).toBe(3);
    await expect(textsAt(server, 'shop://api/orders/99')).rejects.toThrow('No such order');
    await expect(textsAt(server, 'shop://api/orders/three')).rejects.toThrow('id must be an integer');
    await expect(textsAt(server, 'shop://api/staff/%2e%2e')).rejects.toThrow('id must not have ".."');
    await expect(textsAt(server, 'shop://api/orders/3?version=2')).rejects.toThrow(/version.*get_order/);
    expect(server.requests.map(({ target }) => target)).toEqual(['/orders/3', '/orders/99']);
  });

  test('a document is its text, in parts that keep to the budget', async () => {
    const lines = Array.from({ length: 400 }, (_, index) => `Line ${index}.`);
    const api = () => answer(lines.join('\n'), { type: 'text/plain' });
    const server = await startQuickly(spec, { api, run: ['--max-result-chars', '2000'] });
    let read = '';
    for (let uri = 'shop://api/orders/1/notes/a%20b%2Fc.v2.txt'; uri;) {
      const [text, ...notes] = await textsAt(server, uri);
      expect([text, ...notes].join('').length).toBeLessThanOrEqual(2000);
      read += text;
      uri = /shop:\S+/.exec(notes.join('\n'))?.[0];
    }
    expect(read.match(/Line \d+\./g)).toEqual(lines);
    expect(server.requests[0].target).toBe('/orders/1/notes/a%20b%2Fc.v2.txt');
  });
});

describe('prompts', () => {
  const textOf = async ({ client }, name, args) =>
    (await client.getPrompt({ name, arguments: args })).messages[0].content.text;

  test('each main collection has one to summarise and one to find', async () => {
    const server = await startQuickly(spec, { config: { mode: 'discovery' } });
    const { prompts } = await server.client.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual([
      'summarise_orders',
      'find_orders',
      'summarise_branches_orders',
      'find_branches_orders',
    ]);
    expect(await textOf(server, 'summarise_orders')).toMatch(/list_orders_aggregate.*call_read_tool/s);
    const text = await textOf(server, 'find_branches_orders', { branch: '7', criteria: 'unpaid' });
    expect(text).toMatch(/unpaid.*list_branch_orders.*\{"branch":7\}/s);
    await expect(textOf(server, 'find_orders')).rejects.toThrow('criteria');
    await expect(textOf(server, 'find_order')).rejects.toThrow('nearest is find_orders');
  });

  test("the config's own take their arguments as text, and replace generated ones", async () => {
    const own = {
      name: 'find_orders',
      description: 'Ours',
      arguments: [{ name: 'who' }, { name: 'when' }],
      text: 'For {{who}}{{ when }}: {{other}}',
    };
    const server = await startQuickly(spec, { config: { prompts: [own] } });
    const { prompts } = await server.client.listPrompts();
    expect(prompts.filter(({ name }) => name === own.name)).toHaveLength(1);
    expect(await textOf(server, own.name, { who: '$& {{when}}' })).toBe('For $& {{when}}: {{other}}');
  });

  test("a project's own prompts and resources can read, can't write, and keep to the budget", async () => {
    const extensions = {
      prompts: [
        {
          name: 'chase',
          description: 'Chase',
          render: async (_, { call }) => (await call('get_order', { id: 2 })).customer,
        },
      ],
      resources: [
        { uri: 'shop://purge', name: 'purge', read: ({ call }) => call('delete_order', { id: 1 }) },
        { uri: 'shop://long', name: 'long', read: () => 'x'.repeat(30_000) },
      ],
    };
    const server = await startInProcess(spec, { api: shopApi, extensions });
    expect(await textOf(server, 'chase')).toBe('Customer 1');
    await expect(textsAt(server, 'shop://purge')).rejects.toThrow('delete_order');
    expect(server.requests.map(({ method }) => method)).toEqual(['GET']);
    const [long] = await textsAt(server, 'shop://long');
    expect(long).toHaveLength(24_000);
    expect(long).toContain('30,000 characters');
  });
});

test("a caller who may not read has none of a project's own resources and prompts", async () => {
  const extensions = {
    prompts: [{ name: 'payroll', description: 'Payroll', render: () => 'Salaries' }],
    resources: [{ uri: 'shop://payroll', name: 'payroll', read: () => 'Salaries' }],
  };
  const server = await startInProcess(spec, { extensions, caller: { id: 'writer', effects: ['write'] } });
  expect(JSON.stringify(await server.client.listResources())).not.toContain('payroll');
  expect((await server.client.listPrompts()).prompts).toEqual([]);
  await expect(textsAt(server, 'shop://payroll')).rejects.toThrow('not found');
  await expect(server.client.getPrompt({ name: 'payroll' })).rejects.toThrow('no prompt');
});

test('a fixed path value is neither shown in a template nor open to change', async () => {
  const config = { operations: { getNote: { fixed: { id: 4711 } } } };
  const server = await startQuickly(spec, { config, api: () => answer('Hello', { type: 'text/plain' }) });
  expect(JSON.stringify(await server.client.listResourceTemplates())).toContain(
    'orders/-/notes/{note_name}.txt',
  );
  await expect(textsAt(server, 'shop://api/orders/5/notes/a.txt')).rejects.toThrow('not found');
  expect(await textsAt(server, 'shop://api/orders/-/notes/a.txt')).toEqual(['Hello']);
  expect(server.requests.map(({ target }) => target)).toEqual(['/orders/4711/notes/a.txt']);
});

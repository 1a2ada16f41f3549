import { expect, test } from 'vitest';
import {
  arrayOf,
  binary,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  orderSchema,
  ref,
  string,
} from '../support/specs.ts';
import { getOrder, ping, projectFolder, shop, snapshot } from './support.ts';

const tenant = inQuery('tenant-id', string, { description: 'Which tenant. '.repeat(30) });
const searches = ['class', 'document', 'then', 'shared', 'delete'].map((name) => [
  `GET /words/${name}`,
  operation(name, { parameters: [tenant] }),
]);

// Their bodies and replies are alike, and large enough to be shared.
const note = objectOf({ text: { ...string, description: 'What to say. '.repeat(30) } });
const echoes = ['one', 'two', 'three'].map((name) => [
  `PATCH /notes/${name}`,
  operation(name, { requestBody: { content: { 'application/json': { schema: note } } }, returns: note }),
]);

const operations = {
  ...Object.fromEntries([...searches, ...echoes]),
  'GET /orders': operation('listOrders', {
    parameters: [inQuery('region', { type: 'string', enum: ['north', 'south'] }), inQuery('page', integer)],
    returns: arrayOf(objectOf({ id: integer }, { required: ['id'] })),
  }),
  'GET /orders/{id}': getOrder,
  'POST /orders': operation('createOrder', { accepts: ref('Order'), returns: ref('Order') }),
  'POST /scans': operation('uploadScan', {
    accepts: objectOf({ file: binary }, { required: ['file'] }),
    acceptsType: 'multipart/form-data',
  }),
  'GET /orders/{id}/invoice': operation('getInvoice', {
    parameters: [inPath('id', integer)],
    returns: binary,
    returnsType: 'application/pdf',
  }),
  'POST /ping': ping,
};

const schemas = {
  Order: {
    ...objectOf({
      ...orderSchema.properties,
      id: { ...integer, readOnly: true },
      serial: { ...integer, format: 'int64' },
    }),
    required: ['id', 'status', 'total'],
  },
  Pet: { oneOf: [ref('Cat'), ref('Dog')] },
  Cat: { allOf: [ref('Pet'), objectOf({ lives: integer }, { required: ['lives'] })] },
  Dog: { allOf: [ref('Pet'), objectOf({ friends: arrayOf(ref('Pet')) })] },
  Json: { anyOf: [string, arrayOf(ref('Json')), { type: 'object', additionalProperties: ref('Json') }] },
  Labels: objectOf({ count: integer }, { additionalProperties: string }),
  Maybe: { nullable: true, type: 'object', allOf: [ref('Labels')] },
  Colours: arrayOf({ type: 'string', enum: Array.from({ length: 30 }, (_, index) => `colour-${index}`) }),
  ...Object.fromEntries(
    ['Record', 'Array', 'Int64', 'string', 'pet', '2fa', '状态'].map((name) => [name, objectOf({})]),
  ),
};

const USAGE = `
import * as z from 'zod';
import { type Api, defineExtensions, definePrompt, defineResource, defineTool, type schemas } from './api/index.ts';

export async function use(api: Api) {
  const { items } = await api.list_orders({ region: 'north', where: [{ field: 'status', op: 'eq', value: 'new' }] });
  items[0]?.id satisfies number | undefined;
  // @ts-expect-error A row is only a stub until a field is selected.
  items[0]?.total;
  const selected = await api.list_orders({ select: ['total'] });
  selected.items.map((row) => row.total) satisfies number[];
  // @ts-expect-error It was not selected.
  selected.items[0]?.id;
  (await api.list_orders_aggregate({ metrics: ['sum:total'] })).complete satisfies boolean;
  (await api.get_order({ id: 1 })).status satisfies 'new' | 'paid' | 'shipped';
  (await api.get_order_batch({ each: [{ id: 1 }], select: ['total'] })).results[0]?.data?.total satisfies number | undefined;
  (await api.get_invoice({ id: 1, pages: '1-2' })).text satisfies string | undefined;
  (await api.get_order({ id: 1, read_file: 'invoice' })).media_type satisfies string;
  await api.create_order({ body: { status: 'new', total: 1, serial: '9007199254740993' } });
  await api.upload_scan({ body: { file: { filename: 'a.txt', text: 'a' } } });
  await api.class({ tenant_id: 'a' });
  await api.ping();

  // @ts-expect-error No such tool.
  await api.list_order();
  // @ts-expect-error No such argument.
  await api.get_order({ id: 1, verbose: true });
  // @ts-expect-error No such argument, where there are none.
  await api.ping({ loud: true });
  // @ts-expect-error A required argument is missing.
  await api.get_order();
  // @ts-expect-error The wrong type.
  await api.get_order({ id: '1' });
  // @ts-expect-error The wrong type, of a shared parameter.
  await api.class({ tenant_id: 1 });
  // @ts-expect-error Not in the enum.
  await api.list_orders({ region: 'west' });
  // @ts-expect-error The shim does the paging.
  await api.list_orders({ page: 2 });
  // @ts-expect-error No such field.
  await api.list_orders({ where: [{ field: 'state', op: 'eq', value: 1 }] });
  // @ts-expect-error No such field to select.
  await api.list_orders({ select: ['state'] });
  // @ts-expect-error A required property is missing.
  await api.create_order({ body: { total: 1 } });
  // @ts-expect-error The wrong type in a batch.
  await api.get_order_batch({ each: [{ id: 'one' }] });
}

export const values: [schemas.Cat, schemas.Json, schemas.Labels, schemas.Maybe, schemas.Colours] =
  [{ lives: 9 }, { a: ['b'] }, { count: 1, other: 'x' }, null, ['colour-7']];

const settings = { description: 'Mine', effect: 'read', arguments: z.object({ days: z.number().default(7) }) } as const;
export default defineExtensions({
  tools: [
    defineTool({ ...settings, name: 'recent', run: ({ days }) => days.toFixed() }),
    // @ts-expect-error Not one of its arguments.
    defineTool({ ...settings, name: 'older', run: ({ weeks }) => weeks }),
    // @ts-expect-error The name of a generated tool.
    defineTool({ ...settings, name: 'ping', run: () => 1 }),
  ],
  prompts: [
    definePrompt({ name: 'a', description: 'A', arguments: [{ name: 'who', required: true }], render: ({ who }) => who }),
    // @ts-expect-error It may be absent.
    definePrompt({ name: 'b', description: 'B', arguments: [{ name: 'who' }], render: ({ who }) => who }),
  ],
  resources: [defineResource({ uri: 'shop://a', name: 'a', read: async ({ api }) => (await api.get_order({ id: 1 })).status })],
});
`;

test('a project passes strict tsc, and a wrong tool, argument or field is a compile error', async () => {
  const project = projectFolder();
  await project.generate(shop(operations, schemas));
  project.install();
  project.write('src/usage.ts', USAGE);
  // The example that the extensions file shows in a comment must be right too.
  const example = /^\/\/ import \* as z.*?^\/\/ \}\);$/ms.exec(project.read('src/extensions.ts'))[0];
  project.write('src/example.ts', example.replace(/^\/\/ ?/gm, ''));

  expect(await project.typecheck()).toMatchObject({ stdout: '', status: 0 });
  const code = Object.entries(snapshot(project.at('src/api')));
  for (const [path, text] of code) expect(text, path).not.toMatch(/\bany\b/);
  const mentions = code.filter(([, text]) => text.includes('Which tenant.')).map(([path]) => path);
  expect(mentions).toEqual(['shared.ts']);
});

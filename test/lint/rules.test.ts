import { expect, test } from 'vitest';
import { arrayOf, integer, objectOf, ref, specOf, string } from '../support/specs.ts';
import { adding, file, named, oneOrder, orders } from './operations.ts';
import { bareList, lint } from './support.ts';

const PLAIN_LISTS = [
  ...['features', 'permissions', 'discount-codes', 'rental-units', 'prototypes', 'statuses', 'catalog'].map(
    (name) => [`/${name}`, ''],
  ),
  ['/rooms/available', ''],
  ['/analysis/jobs', ''],
  ['/products', 'List all available products'],
  ['/products', 'Returns products in the default order'],
  ['/products', 'Returns up to 10,000 products'],
  ['/products', 'Products of the last 30 days'],
  ['/products', 'Names have at most 50 characters'],
  ['/products', 'Pagination is planned. Filtering is done by the client'],
];

test.for(PLAIN_LISTS)(
  'the plain list %s "%s" has the findings that its shims answer',
  async ([path, summary]) => {
    const { findings } = await lint(specOf(named(path, 'getRows', { summary })));
    expect(findings.filter(({ shim }) => shim).map(({ rule, shim }) => [rule, shim])).toEqual([
      ['no-filter', 'get_rows'],
      ['no-pagination', 'get_rows'],
      ['no-aggregate', 'get_rows_aggregate'],
    ]);
  },
);

test('schemas that hold themselves are measured once', async () => {
  const schemas = {
    Node: objectOf({ name: string, children: arrayOf(ref('Node')) }),
    Nest: arrayOf(ref('Nest')),
  };
  const operations = {
    ...adding(objectOf({ tree: ref('Node'), nest: ref('Nest') })),
    ...orders({ returns: arrayOf(ref('Node')) }),
  };
  const { rules } = await lint(specOf(operations, { components: { schemas } }));
  expect(rules).toContain('no-filter');
  expect(rules).not.toContain('complex-input');
  expect(rules).not.toContain('heavy-response');
});

test.for([
  ['https://api.example.com', 'is a placeholder'],
  ['https://{tenant}.shop.test', 'placeholder'],
  ['http://user:hunter2@shop.test', 'is plain http'],
])('the server %s is unusable', async ([url, message]) => {
  const [finding] = (await lint({ ...bareList, servers: [{ url }] })).of('unusable-server');
  expect(finding.message).toContain(message);
  expect(finding.message).not.toContain('hunter2');
});

test('a shim is named only when that tool is generated', async () => {
  const spec = specOf({ ...orders(), ...oneOrder, ...file('application/zip') });
  const shims = async (config) => {
    const { findings } = await lint(spec, { config: { ...config, lint: { maxTools: 1 } } });
    return Object.fromEntries(findings.map(({ rule, shim }) => [rule, shim ?? 'none']));
  };
  expect(await shims({})).toMatchObject({
    'no-filter': 'list_orders',
    'no-aggregate': 'list_orders_aggregate',
    'no-batch': 'get_order_batch',
    'binary-response': 'none',
    'too-many-tools': 'none',
  });
  const operations = { getOrder: { batch: false }, listOrders: { name: 'find_orders' } };
  expect(await shims({ operations, mode: 'discovery' })).toMatchObject({
    'no-filter': 'find_orders',
    'no-batch': 'none',
    'too-many-tools': 'search_tools',
  });
});

test('a list of ids has no shim when its item is left out, and what is left out is not judged', async () => {
  const spec = specOf({ ...orders({ returns: arrayOf(integer) }), ...oneOrder });
  expect((await lint(spec)).of('ids-only-list')[0].shim).toBe('list_orders');
  const narrowed = await lint(spec, { flags: { exclude: ['get_order'] } });
  expect(narrowed.of('ids-only-list')[0].shim).toBeUndefined();
  expect(narrowed.rules).not.toContain('no-batch');
});

test('a Swagger 2.0 finding points into the text as it was written', async () => {
  const result = await lint(`swagger: '2.0'
info: {title: Shop, version: '1'}
host: shop.test
schemes: [http]
paths:
  /invoice:
    # The latest
    get:
      produces: [application/pdf]
      responses: {200: {description: An invoice, schema: {type: file}}}
`);
  expect(result.of('binary-response')).toMatchObject([{ line: 8, column: 5, shim: 'get_invoice' }]);
  expect(result.of('unusable-server')).toMatchObject([{ line: 3, column: 1 }]);
});

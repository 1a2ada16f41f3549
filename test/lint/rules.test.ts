import { expect, test } from 'vitest';
import {
  arrayOf,
  binary,
  boolean,
  inHeader,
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
import { bareList, item, lint, list, pages } from './support.ts';

const required = { required: true };
const noSchema = { responses: { 200: { description: 'Fine' } } };
const orders = (more) => ({ 'GET /orders': list(more) });
const taking = (...parameters) => orders({ parameters });
const beside = (properties) => objectOf({ ...properties, data: arrayOf(orderSchema) });
const search = (accepts) => ({ 'POST /orders/search': list({ accepts }, 'searchOrders') });
const adding = (accepts, acceptsType) => ({
  'POST /orders': operation('addOrder', { accepts, acceptsType }),
});
const file = (returnsType, returns = binary) => ({
  'GET /file': operation('getFile', { returns, returnsType }),
});
const fields = (count, schema = string) =>
  objectOf(Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, schema])));
const oneOrder = { 'GET /orders/{id}': item() };

const named = (path, id, more) => ({ [`GET ${path}`]: list(more, id) });
const download = (returnsType, more) => ({
  'GET /invoice': operation('getInvoice', { returns: binary, returnsType, ...more }),
});

const uploadOr = (json) => {
  const content = {
    'multipart/form-data': { schema: objectOf({ file: binary }) },
    'application/json': { schema: json },
  };
  return { 'POST /files': operation('upload', { requestBody: { content } }) };
};

const REPORTED = [
  ['binary-request', 'the same file under JSON', uploadOr(objectOf({ file: binary }))],
  [
    'heavy-response',
    'only `expand`',
    orders({ returns: arrayOf(fields(41)), parameters: [inQuery('expand')] }),
  ],
  [
    'no-batch',
    'a batch that creates',
    { ...oneOrder, 'POST /orders/batch': operation('createOrders', { accepts: arrayOf(orderSchema) }) },
  ],
  ['no-pagination', 'a search', named('/search', 'search', { parameters: [inQuery('q', string, required)] })],
  [
    'no-pagination',
    'a finder',
    named('/orders/findByTags', 'findOrdersByTags', {
      parameters: [inQuery('tags', arrayOf(string), required)],
    }),
  ],
  [
    'no-pagination',
    'a filter in the path',
    named('/orders/by-owner/{owner}', 'ordersByOwner', { parameters: [inPath('owner')] }),
  ],
  ['no-pagination', 'an object of filters', taking(inQuery('filter', fields(2), { style: 'deepObject' }))],
  ['no-pagination', 'filters named like paging', taking(inQuery('range'), inQuery('limit_to_owner'))],
  ['no-pagination', "an owner's page", orders({ returns: beside({ owner: objectOf({ page: string }) }) })],
  ['no-filter', 'an object of paging', taking(inQuery('page', objectOf({ size: integer, number: integer })))],
  ['no-filter', 'a list of filters', named('/filters', 'listFilters', { summary: 'List saved filters' })],
  ['no-filter', "one row's schema", orders({ returns: orderSchema, summary: 'List all orders' })],
  [
    'no-aggregate',
    "one item's summary",
    { ...orders(), 'GET /orders/{id}/summary': item({}, 'getOrderSummary') },
  ],
  [
    'binary-response',
    'errors that are JSON',
    download('application/octet-stream', { description: 'Errors come as application/json.' }),
  ],
  ['binary-response', 'a file under the JSON type', file('application/json')],
  ['no-filter', 'only paging, sorting and fields', taking(...pages, inQuery('sort'), inQuery('fields'))],
  ['no-filter', 'only a credential and a header', taking(inQuery('api_key'), inHeader('X-Trace'))],
  ['no-filter', "only a parent's id", { 'GET /shops/{id}/orders': list({ parameters: [inPath('id')] }) }],
  ['no-filter', 'a list with no reply schema', orders(noSchema)],
  ['no-filter', 'a singular name', { 'GET /stock': list({}, 'getStock') }],
  ['no-pagination', 'rows in an envelope', orders({ returns: beside({ total: integer }) })],
  ['no-pagination', 'a large maxItems', orders({ returns: { ...arrayOf(orderSchema), maxItems: 5000 } })],
  ['no-pagination', 'a required filter on a plural path', taking(inQuery('customer', string, required))],
  ['no-pagination', 'prose that denies paging', orders({ description: 'The result is not paginated.' })],
  [
    'no-pagination',
    "a parent's id last",
    { 'GET /orders/{shopId}': list({ parameters: [inPath('shopId')] }, 'getOrders') },
  ],
  [
    'no-pagination',
    'a filter that sounds like a size',
    taking(inQuery('max_price', integer), inQuery('credit_limit', integer)),
  ],
  ['no-filter', 'prose that denies filters', orders({ description: "The orders can't be filtered." })],
  ['no-pagination', 'a CSV export', file('text/csv', string)],
  ['no-pagination', 'a search by POST', search(objectOf({ query: string }))],
  ['unfollowable-paging', 'a cursor that no reply gives', taking(inQuery('cursor'))],
  [
    'unfollowable-paging',
    'a reply that says there is more',
    orders({ returns: beside({ has_more: boolean }) }),
  ],
  ['no-aggregate', "another resource's count", { ...orders(), 'GET /users/count': operation('countUsers') }],
  [
    'no-batch',
    "another resource's batch",
    { ...oneOrder, 'GET /users': list({ parameters: [inQuery('ids')] }, 'listUsers') },
  ],
  ['binary-response', 'a picture', file('image/png')],
  ['binary-request', 'a raw body', adding(binary, 'image/png')],
  ['complex-input', 'a wide body', adding(fields(101))],
  ['poor-description', 'a placeholder', orders({ summary: 'TODO', description: '-' })],
  ['poor-operation-id', 'a shared id', { ...orders(), 'GET /users': list() }],
];

const SPARED = [
  ['binary-request', 'JSON beside the form', uploadOr(objectOf({ url: string }))],
  ['no-aggregate', 'an aggregate by POST', { ...orders(), 'POST /orders/aggregate': operation('aggregate') }],
  [
    'no-batch',
    'a bulk fetch by POST',
    {
      ...oneOrder,
      'POST /orders/bulk': list({ accepts: objectOf({ ids: arrayOf(integer) }) }, 'fetchOrders'),
    },
  ],
  ['no-pagination', 'a size in prose', taking(inQuery('n', integer, { description: 'Number of results' }))],
  [
    'no-pagination',
    'one of several parts',
    named('/recipe/instructions', 'getInstructions', {
      returns: objectOf({ parsedInstructions: arrayOf(fields(2)), equipment: arrayOf(fields(2)) }),
    }),
  ],
  [
    'no-pagination',
    "one object's schema and a plural path",
    named('/lifetimestats', 'getAllLifetimeStatistics', { returns: orderSchema }),
  ],
  [
    'no-pagination',
    'the latest value as CSV',
    named('/feed/retained', 'retain', { summary: 'Last value', returns: string, returnsType: 'text/csv' }),
  ],
  [
    'no-filter',
    "a filter in the path's query",
    named('/alerts?city={city}', 'listAlerts', { parameters: [inPath('city')] }),
  ],
  [
    'no-batch',
    'a show_many endpoint',
    { ...oneOrder, ...named('/orders/show_many', 'showOrders', { parameters: [inQuery('ids')] }) },
  ],
  ['binary-response', 'JSON that is declared binary', download('application/json')],
  ['binary-response', 'an object under the type of bytes', file('application/octet-stream', orderSchema)],
  [
    'binary-response',
    'a choice of format',
    download('application/pdf', { parameters: [inQuery('format', { ...string, enum: ['pdf', 'csv'] })] }),
  ],
  [
    'no-filter',
    'a filter in the path',
    { 'GET /orders/by-status/{status}': list({ parameters: [inPath('status')] }) },
  ],
  ['no-filter', 'a filter in the body', search(objectOf({ query: string }))],
  ['no-filter', 'a free-form body', search({ type: 'object' })],
  ['no-filter', 'a write that returns rows', { 'POST /orders': list({}, 'importOrders') }],
  ['no-filter', 'a fixed vocabulary', { 'GET /order-types': list({}, 'listOrderTypes') }],
  ['no-filter', 'only a plural name to go by', { 'GET /api-docs': operation('getDoc', noSchema) }],
  [
    'no-pagination',
    'a small maxItems',
    orders({ returns: objectOf({ data: { ...arrayOf(orderSchema), maxItems: 20 } }) }),
  ],
  ['no-pagination', 'a bound in prose', orders({ summary: 'The top 10 orders' })],
  ['no-pagination', 'paging in prose', orders({ description: 'Results are paginated.' })],
  ['no-pagination', 'a lookup of ids', taking(inQuery('ids', arrayOf(integer), required))],
  [
    'no-pagination',
    'a lookup by key',
    { 'GET /check': list({ parameters: [inQuery('barcode', string, required)] }, 'check') },
  ],
  [
    'no-pagination',
    'an item in an array',
    {
      'GET /orders/{orderId}': list(
        { parameters: [inPath('orderId')], summary: 'Get results of an order' },
        'getOrder',
      ),
    },
  ],
  [
    'no-pagination',
    'ids in the path',
    { 'GET /orders/{orderIds}/lines': list({ parameters: [inPath('orderIds')] }) },
  ],
  ['no-pagination', 'one thing in an array', { 'GET /balance': list({}, 'getBalance') }],
  ['no-pagination', 'a Range header', taking(inHeader('Range'))],
  [
    'no-pagination',
    'one value in an array',
    { 'GET /time': operation('getTime', { returns: arrayOf(integer) }) },
  ],
  [
    'no-pagination',
    'prose that says one',
    {
      'GET /reports/{email}': list(
        { parameters: [inPath('email')], summary: 'Get a single report' },
        'getReports',
      ),
    },
  ],
  ['no-filter', 'filters in prose', orders({ description: 'Takes the standard filters.' })],
  ['no-pagination', 'a set that is called supported', orders({ summary: 'List the supported orders' })],
  ['no-pagination', 'a breakdown of figures', { 'GET /stats/weekdays': list({}, 'getWeekdays') }],
  [
    'no-pagination',
    'a search for one thing',
    {
      'GET /owner': list(
        { summary: 'Search for an owner of orders', parameters: [inQuery('ean', string, required)] },
        'owner',
      ),
    },
  ],
  [
    'no-pagination',
    'the parts of one thing',
    { 'GET /transcript': operation('getTranscript', { returns: objectOf({ lines: arrayOf(fields(2)) }) }) },
  ],
  [
    'no-pagination',
    'paging fields under meta',
    orders({ returns: beside({ meta: objectOf({ per_page: integer }) }) }),
  ],
  ['no-pagination', 'an object in the query', taking(inQuery('payload', { type: 'object' }))],
  ['no-pagination', 'a lookup of several keys', taking(inQuery('symbols', string, required))],
  ['no-pagination', 'rows that are computed', orders({ summary: 'Generate sample orders' })],
  [
    'no-filter',
    'a switch that is said to narrow',
    taking(inQuery('withNotes', boolean, { description: 'Return only orders that have notes' })),
  ],
  [
    'no-pagination',
    'a reply that is a number',
    { 'GET /search/results': operation('searchTotalResults', { returns: integer }) },
  ],
  [
    'no-filter',
    'a summary that says one',
    { 'GET /order/random': list({ summary: 'Gets a random order' }, 'random') },
  ],
  [
    'no-pagination',
    'an array inside one thing',
    { 'GET /privacy': operation('getPrivacy', { returns: objectOf({ requests: arrayOf(orderSchema) }) }) },
  ],
  [
    'binary-response',
    'bytes that are described as text',
    {
      'GET /page': operation('getPage', {
        returns: binary,
        returnsType: 'application/octet-stream',
        description: 'The HTML content.',
      }),
    },
  ],
  ['no-pagination', 'a page size', taking(inQuery('limit', integer))],
  ['no-pagination', 'a next link', orders({ returns: beside({ next: { ...string, format: 'uri' } }) })],
  ['unfollowable-paging', 'a window of time', taking(inQuery('limit', integer), inQuery('created_before'))],
  [
    'unfollowable-paging',
    'a cursor in the reply',
    orders({ parameters: [inQuery('cursor')], returns: beside({ next_cursor: string }) }),
  ],
  ['no-aggregate', 'a grouping parameter', taking(inQuery('groupBy'))],
  [
    'no-aggregate',
    'statistics beside the list',
    { ...orders(), 'GET /order-stats': operation('getOrderStats') },
  ],
  [
    'no-batch',
    'a batch endpoint',
    {
      ...oneOrder,
      'POST /orders:batchGet': list({ accepts: objectOf({ ids: arrayOf(integer) }) }, 'batchGetOrders'),
    },
  ],
  ['no-batch', 'a write', { 'DELETE /orders/{id}': item({}, 'deleteOrder') }],
  ['binary-response', 'CSV', file('text/csv', string)],
  ['binary-request', 'a form of text', adding(fields(2), 'multipart/form-data')],
  ['complex-input', 'read-only fields', adding(fields(101, { ...string, readOnly: true }))],
  ['poor-description', 'a short sentence', orders({ summary: 'List orders' })],
  ['poor-description', 'another script', orders({ summary: '注文の一覧' })],
  ['undocumented-errors', 'an operation with no input', orders()],
];

test.for(REPORTED)('%s is reported with %s', async ([rule, , operations]) => {
  expect((await lint(specOf(operations))).rules).toContain(rule);
});

test.for(SPARED)('%s is not reported with %s', async ([rule, , operations]) => {
  const result = await lint(specOf(operations));
  expect(result.operations).toHaveLength(Object.keys(operations).length);
  expect(result.rules).not.toContain(rule);
});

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

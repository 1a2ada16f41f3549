import { expect, test } from 'vitest';
import { RULE_IDS } from '../../src/lint/registry.ts';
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
  specOf,
  string,
} from '../support/specs.ts';
import {
  adding,
  beside,
  download,
  fields,
  file,
  named,
  noSchema,
  oneOrder,
  orders,
  required,
  search,
  taking,
  uploadOr,
} from './operations.ts';
import { item, lint, list } from './support.ts';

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

test.for(SPARED)('%s is not reported with %s', async ([rule, , operations]) => {
  expect(RULE_IDS).toContain(rule);
  const result = await lint(specOf(operations));
  expect(result.operations).toHaveLength(Object.keys(operations).length);
  expect(result.rules).not.toContain(rule);
});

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
import { item, lint, list, pages } from './support.ts';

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

test.for(REPORTED)('%s is reported with %s', async ([rule, , operations]) => {
  expect((await lint(specOf(operations))).rules).toContain(rule);
});

import { describe, expect, test } from 'vitest';
import { factsOf } from '../support/facts.ts';
import {
  arrayOf,
  boolean,
  dateTime,
  inHeader,
  inQuery,
  integer,
  number,
  objectOf,
  orderSchema,
  string,
} from '../support/specs.ts';
import { byOffset, byPage, ROWS } from './lists.ts';

describe('rows', () => {
  const lines = arrayOf(objectOf({ sku: string }));
  test.each([
    ['GET /orders', 'listOrders', ROWS, []],
    [
      'GET /orders',
      'getOrders',
      objectOf({ errors: arrayOf(string), orders: ROWS, included: lines }),
      ['orders'],
    ],
    [
      'GET /x',
      'x',
      objectOf({ response: objectOf({ numFound: integer, docs: ROWS }) }),
      ['response', 'docs'],
    ],
    [
      'GET /orders',
      'orders',
      objectOf({ _embedded: objectOf({ orders: ROWS }), page: objectOf({}) }),
      ['_embedded', 'orders'],
    ],
    ['GET /orders/{id}/lines', 'getLines', objectOf({ id: integer, lines }), ['lines']],
    ['GET /orders', 'listOrders', { type: 'object', additionalProperties: orderSchema }, []],
    ['GET /orders', 'getOrders', {}, undefined],
    ['GET /getOrdersByShop', undefined, {}, undefined],
    [
      'GET /latest',
      'listLatest',
      objectOf({ users: ROWS, topic_list: objectOf({ topics: ROWS }) }),
      ['topic_list', 'topics'],
    ],
    ['GET /shop/{id}', 'getOrdersByShop', {}, undefined],
    ['GET /orders', 'listOrders', orderSchema, undefined],
  ])('%s %s %# is a collection', async (key, id, returns, rows) => {
    const { collection } = await factsOf(key, id, { returns });
    expect(collection.value.rows).toEqual(rows);
  });

  test.each([
    ['GET /orders/{id}', 'getOrder', objectOf({ id: integer, items: lines })],
    ['GET /orders/{id}', 'getOrder', objectOf({ items: lines, total: number, status: string })],
    ['GET /orders/{id}', 'getOrder', objectOf({ title: string, lines })],
    [
      'GET /orders/{id}',
      'getOrder',
      objectOf({ data: objectOf({ id: integer, lines }), links: objectOf({ next: string }) }),
    ],
    ['GET /orders/{id}', 'getOrder', {}],
    ['GET /lists/{id}', 'getList', objectOf({ id: integer, name: string, entries: lines })],
    ['GET /me', 'getMe', objectOf({ name: string, email: string, roles: arrayOf(string) })],
    ['GET /settings', 'getSettings', {}],
    ['GET /sns', 'sns', {}],
    ['GET /tags/{id}', 'getLabels', objectOf({ id: string, value: arrayOf(string) })],
    [
      'GET /transactions',
      'getTransactions',
      objectOf({ balances: lines, transactions: objectOf({ booked: lines, pending: lines }) }),
    ],
    ['GET /orders/{id}', 'getOrdersById', objectOf({ data: objectOf({ orderId: string, lines }) })],
    ['GET /analysis', 'analyse', objectOf({ entities: lines, keywords: lines })],
    ['GET /order-count', 'Shop_CountOrders', objectOf({ count: string, groups: lines })],
    ['GET /orders/tally', 'countOrders', objectOf({ total: integer, results: lines })],
    ['GET /kinds', 'listKinds', objectOf({ open: lines, closed: lines })],
  ])('%s %s %# is not', async (key, id, returns) => {
    expect((await factsOf(key, id, { returns })).collection).toBeUndefined();
  });

  test.each(['Returns a past rate', 'Summary of payments'])('"%s" is not', async (summary) => {
    expect((await factsOf('GET /history', undefined, { summary, returns: {} })).collection).toBeUndefined();
  });

  test('the config can say either', async () => {
    expect(
      (await factsOf('GET /orders', 'listOrders', { returns: ROWS }, { collection: false })).collection,
    ).toBeUndefined();
    const { collection } = await factsOf(
      'GET /me',
      'getMe',
      { returns: objectOf({ id: integer, lines }) },
      { rows: 'lines' },
    );
    expect(collection).toMatchObject({
      basis: 'config',
      value: { rows: ['lines'], rowSchema: { type: 'object' } },
    });
  });
});

describe('paging', () => {
  const described = (name, description, schema = string) => inQuery(name, schema, { description });
  const inData = (fields) => objectOf({ data: ROWS, ...fields });
  const pagingOf = async (definition, settings) => {
    const { collection } = await factsOf(
      'GET /orders',
      'listOrders',
      { returns: ROWS, ...definition },
      settings,
    );
    const { style, input, size } = collection.value.paging;
    const taken = collection.pagingParameters.map(({ name }) => name);
    return {
      ...collection.value.paging,
      text: [style, input?.name, size?.input.name].filter(Boolean).join(' '),
      taken,
    };
  };

  test.each([
    [byPage, ROWS, 'page page per_page'],
    [[inHeader('X-Page', integer), inHeader('X-Page-Size', integer)], ROWS, 'page X-Page X-Page-Size'],
    [[inQuery('start', integer), inQuery('count', integer)], ROWS, 'offset start count'],
    [
      [inQuery('params.skip', integer), inQuery('params.take', integer)],
      ROWS,
      'offset params.skip params.take',
    ],
    [[inQuery('first', integer), inQuery('max', integer)], ROWS, 'offset first max'],
    [
      [inQuery('page', objectOf({ number: integer, size: integer }), { style: 'deepObject' })],
      ROWS,
      'page page[number] page[size]',
    ],
    [[...byPage, inQuery('cursor')], inData({ next_cursor: string }), 'cursor cursor per_page'],
    [
      [described('page', 'The token from the previous response.')],
      inData({ next_page: string }),
      'cursor page',
    ],
    [[inQuery('iterator'), inQuery('limit', integer)], inData({ iterator: string }), 'cursor iterator limit'],
    [
      [inQuery('starting_after'), inQuery('ending_before')],
      inData({ has_more: boolean }),
      'lastId starting_after',
    ],
    [[], inData({ links: objectOf({ next: string }) }), 'nextUrl'],
    [[inQuery('start', dateTime), inQuery('after', dateTime), inQuery('limit', integer)], ROWS, 'none limit'],
    [[described('size', 'Shoe size.', integer), described('from_id', 'The sender.', integer)], ROWS, 'none'],
    [
      [described('page', 'The name of a wiki page.'), described('offset', 'Timezone offset.', integer)],
      ROWS,
      'none',
    ],
  ])('%#', async (parameters, returns, text) => {
    expect((await pagingOf({ parameters, returns })).text).toBe(text);
  });

  test('every way to page is taken from the caller, and filters are not', async () => {
    const { taken } = await pagingOf({ parameters: [...byPage, ...byOffset, inQuery('since', dateTime)] });
    expect(taken).toEqual(['page', 'per_page', 'offset', 'limit']);
  });

  test('a maximum is read from the schema or the prose', async () => {
    expect(
      (await pagingOf({ parameters: [inQuery('limit', { ...integer, maximum: 50 })] })).size.maximum,
    ).toBe(50);
    expect(
      (await pagingOf({ parameters: [described('limit', 'Rows (max 1,000).', integer)] })).size.maximum,
    ).toBe(1000);
  });

  const speakeasy = {
    type: 'cursor',
    inputs: [{ name: 'k', in: 'parameters', type: 'cursor' }],
    outputs: { nextCursor: '$.meta.k', results: '$.data' },
  };
  test.each([
    [
      { 'x-ms-pageable': { nextLinkName: '@odata.nextLink' } },
      { text: 'nextUrl per_page', next: ['@odata.nextLink'] },
    ],
    [{ 'x-speakeasy-pagination': speakeasy }, { text: 'cursor k per_page', next: ['meta', 'k'] }],
    [
      {
        'x-fern-pagination': { cursor: '$request.k', next_cursor: '$response.on', results: '$response.data' },
      },
      { text: 'cursor k per_page', next: ['on'] },
    ],
    [{ 'x-speakeasy-pagination': { type: 'url' } }, { text: 'page page per_page' }],
  ])('an extension overrides inference, unless it says too little: %#', async (extension, expected) => {
    expect(await pagingOf({ parameters: byPage, returns: inData({}), ...extension })).toMatchObject(expected);
  });

  test('the config overrides an extension, and what it leaves out is still inferred', async () => {
    const definition = { parameters: byPage, returns: inData({}), 'x-speakeasy-pagination': speakeasy };
    const paging = await pagingOf(definition, { paging: { style: 'page', first: 0, maxSize: 25 } });
    expect(paging).toMatchObject({ text: 'page page per_page', first: 0, size: { maximum: 25 } });
    expect(await pagingOf(definition, { paging: { style: 'none' } })).toMatchObject({
      text: 'none',
      taken: [],
    });
  });

  test.each([
    [{ style: 'offset' }, /GET \/orders needs "paging.parameter"/],
    [{ parameter: 'n' }, /GET \/orders needs "paging.style"/],
  ])('a config that says too little is refused: %j', async (paging, message) => {
    await expect(pagingOf({}, { paging })).rejects.toThrow(message);
  });
});

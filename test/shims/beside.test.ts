import { describe, expect, test } from 'vitest';
import { times } from '../support/counting.ts';
import { startServer } from '../support/server.ts';
import { arrayOf, inQuery, integer, objectOf, operation, orderSchema, specOf } from '../support/specs.ts';
import { idsOf, pageOf } from './support.ts';

const rows = times(60, (id) => ({ id, total: 2 }));
const spec = specOf({
  'GET /orders': operation('listOrders', {
    parameters: [inQuery('page', { ...integer, minimum: 1 })],
    returns: objectOf({ data: arrayOf(orderSchema) }),
  }),
});

/** A server whose every page has what `beside` gives for it. */
const start = (beside, run) =>
  startServer(spec, {
    run,
    api: (request) => ({ data: pageOf(rows, request), ...beside(Number(request.query.page ?? 1)) }),
  });

describe('the fields beside the rows', () => {
  test('are in a list and an aggregate, by path', async () => {
    const server = await start((page) => ({
      currency: 'EUR',
      total_amount: 120,
      previousBalance: 5,
      meta: { as_of: '2026-02-01', page, total: 60 },
    }));
    const beside = { currency: 'EUR', total_amount: 120, previousBalance: 5, 'meta.as_of': '2026-02-01' };
    expect((await server.call('list_orders', { select: ['id'] })).beside).toEqual(beside);
    expect(await server.call('list_orders_aggregate', { metrics: ['sum:total'] })).toEqual({
      groups: [{ count: 60, 'sum:total': 120 }],
      beside,
      complete: true,
      matched: 60,
      scanned: 60,
    });
  });

  test.each([
    ['Stripe', (page) => ({ object: 'list', url: '/v1/orders', has_more: page < 3 })],
    [
      'Spring',
      (page) => ({
        pageable: { pageNumber: page },
        totalElements: 60,
        totalPages: 3,
        last: page >= 3,
        first: page === 1,
        size: 25,
        number: page,
        numberOfElements: 25,
        sort: { sorted: false },
        empty: false,
      }),
    ],
    ['JSON:API', (page) => ({ links: { self: `/orders?page=${page}` }, meta: { count: 60 }, included: [] })],
    [
      'a legacy API',
      (page) => ({ success: true, status: 'ok', request_id: `r${page}`, took: page, errors: null }),
    ],
  ])('leave out the paging and bookkeeping of %s', async (_, beside) => {
    const result = await (await start(beside)).call('list_orders', { limit: 100 });
    expect(Object.keys(result)).toEqual(['items', 'complete', 'matched', 'scanned']);
  });

  test.each([
    ['differs', (page) => ({ subtotal: page })],
    ['is only on the first', (page) => (page === 1 ? { subtotal: 1 } : {})],
    ['is only on the last', (page) => (page === 3 ? { subtotal: 1 } : {})],
  ])('never pass for the whole when one %s', async (_, own) => {
    const server = await start((page) => ({ currency: 'EUR', ...own(page) }));
    const { beside, notes, complete } = await server.call('list_orders_aggregate', {});
    expect([beside, complete]).toEqual([{ currency: 'EUR' }, true]);
    expect(notes).toEqual([expect.stringMatching(/differs from page to page: subtotal/)]);
  });

  test.each([
    ['list_orders', { limit: 5 }],
    ['list_orders_aggregate', { where: [{ field: 'id', op: 'lt', value: 4 }] }],
  ])('are not taken for figures of the result in %s %j', async (tool, args) => {
    const { beside, notes } = await (await start(() => ({ subtotal: 50 }))).call(tool, args);
    expect(beside).toEqual({ subtotal: 50 });
    expect(notes).toEqual([expect.stringContaining('may not hold for just these rows')]);
  });

  test('include amounts and periods whose names could be those of paging', async () => {
    const told = { total: { amount: 120, currency: 'EUR' }, from: '2026-01-01', landing_page: 'Orders' };
    const server = await start((page) => ({ ...told, to: page * 25 }));
    expect((await server.call('list_orders_aggregate', {})).beside).toEqual(told);
  });

  test('give a file as text', async () => {
    const statement = `data:text/plain;base64,${btoa('Paid in full')}`;
    const { beside } = await (await start(() => ({ statement }))).call('list_orders', {});
    expect(beside).toEqual({
      statement_document: { media_type: 'text/plain', bytes: 12, text: 'Paid in full' },
    });
  });

  test('take only the room that a large row leaves', async () => {
    const row = { id: 1, text: 'word '.repeat(3000) };
    const server = await startServer(spec, {
      api: ({ query }) => ({ data: query.page > 1 ? [] : [row], remark: 'more '.repeat(5000) }),
    });
    const { items, beside } = await server.call('list_orders', { limit: 1 });
    expect(items).toEqual([row]);
    expect(beside.remark_shortened.length).toBeGreaterThan(5000);
  });

  test('take little room, until asked for with limit 1', async () => {
    const owners = Array.from({ length: 200 }, (_, id) => ({ id, name: `Owner ${id}` }));
    const server = await start(() => ({ currency: 'EUR', owners }));
    const usual = await server.call('list_orders', {});
    expect(Object.keys(usual.beside)).toEqual(['currency', 'owners_shortened']);
    expect(JSON.stringify(usual.beside).length).toBeLessThanOrEqual(1000);
    expect(usual.notes.join()).toContain('limit 1 and no select');
    expect((await server.call('list_orders', { limit: 1 })).beside).toEqual({ currency: 'EUR', owners });
  });

  test.each([300, 400, 600, 1000, 3000])(
    'leave room for a row and a cursor in %i characters',
    async (most) => {
      const server = await start(
        () => ({ remark: 'word '.repeat(2000) }),
        ['--max-result-chars', String(most)],
      );
      for (const args of [{}, { limit: 1 }]) {
        const result = await server.call('list_orders', args);
        expect(JSON.stringify(result).length).toBeLessThanOrEqual(most);
        expect([idsOf(result)[0], typeof result.next_cursor]).toEqual([1, 'string']);
      }
    },
  );
});

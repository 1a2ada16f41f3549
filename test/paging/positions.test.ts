import { describe, expect, test } from 'vitest';
import { follow, idsOf } from '../shims/support.ts';
import { startQuickly } from '../support/in-process.ts';
import { jsonAnswer, mockApi } from '../support/mock-api.ts';
import { inPath, inQuery, integer, objectOf, operation, specOf, string } from '../support/specs.ts';
import { byOffset, byPage, DATA, listing, pageOf, ROWS, sliceOf } from './lists.ts';

const IDS = DATA.map(({ id }) => id);
const linked = objectOf({ results: ROWS, next: string });
const withLink = (start, link) => ({
  results: sliceOf(start),
  next: start + 25 < DATA.length ? link(start + 25) : null,
});

async function idsByCursor(server, args, betweenCalls) {
  return idsOf(...(await follow(server, { ...args, select: ['id'] }, 'list_orders', betweenCalls)));
}

const STYLES = [
  [
    'a cursor whose first page is empty',
    listing([inQuery('cursor')], linked),
    ({ query: { cursor } }) => (cursor ? withLink(Number(cursor), String) : { results: [], next: '00' }),
  ],
  ['page', listing(byPage), ({ query: { page = 1 } }) => pageOf(page)],
  ['offset', listing(byOffset), ({ query: { offset = 0 } }) => sliceOf(Number(offset))],
  [
    'last id',
    listing([inQuery('starting_after')]),
    ({ query: { starting_after = 0 } }) => sliceOf(Number(starting_after)),
  ],
  [
    'link',
    listing([], linked),
    ({ query: { cursor = 0 } }) => withLink(Number(cursor), (next) => `?cursor=${next}`),
  ],
  [
    'link with a name of its own',
    listing([], linked),
    ({ query: { k = 0 } }) => withLink(Number(k), (next) => `?k=${next}`),
  ],
];

describe.each(STYLES)('by %s', (_, spec, api) => {
  test.each([25, 31])(
    'calls for %i rows each lose and repeat none, at a few requests each',
    async (limit) => {
      const server = await startQuickly(spec, { api });
      const costs = [];
      expect(
        await idsByCursor(server, { limit }, () => costs.push(server.requests.splice(0).length)),
      ).toEqual(IDS);
      expect(Math.max(...costs)).toBeLessThanOrEqual(4);
    },
  );

  test.each([
    ['--max-rows', '30'],
    ['--max-requests', '3'],
  ])('calls that %s ends go on to the end', async (...run) => {
    expect(await idsByCursor(await startQuickly(spec, { api, run }), { limit: 500 })).toEqual(IDS);
  });
});

test('links to other paths are walked again from the start', async () => {
  const api = ({ path }) => withLink(Number(path.split('/')[2] ?? 0), (next) => `/batches/${next}`);
  expect(await idsByCursor(await startQuickly(listing([], linked), { api }), { limit: 40 })).toEqual(IDS);
});

test('rows that the caller deals with between calls take no others with them', async () => {
  let open = DATA;
  const server = await startQuickly(listing(byPage), {
    api: ({ query: { page = 1 } }) => pageOf(page, 25, open),
  });
  const close = (results) => {
    const ids = idsOf(...results);
    open = open.filter(({ id }) => !ids.includes(id));
  };
  expect(await idsByCursor(server, { limit: 30 }, close)).toEqual(IDS);
});

test('a cursor whose place is gone says to start over', async () => {
  let rows = DATA;
  const server = await startQuickly(listing(byPage), {
    api: ({ query: { page = 1 } }) => pageOf(page, 25, rows),
  });
  const { next_cursor: cursor } = await server.call('list_orders', { limit: 30 });
  rows = DATA.slice(60);
  expect(await server.failure('list_orders', { limit: 30, cursor })).toMatch(/start over/);
});

test("a link to another origin's copy of the path is asked of the API itself", async () => {
  const other = await mockApi();
  const api = ({ query: { page = 0 } }) =>
    withLink(Number(page), (next) => `${other.url}/internal/orders?page=${next}`);
  expect(await idsByCursor(await startQuickly(listing([], linked), { api }), { limit: 500 })).toEqual(IDS);
  expect(other.requests).toEqual([]);
});

describe('a cursor', () => {
  const spec = specOf(
    {
      'GET /shops/{shop}/orders?action=list': operation('listOrders', {
        parameters: [inPath('shop'), inQuery('tenant'), inQuery('cursor'), inQuery('limit', integer)],
        returns: objectOf({ results: ROWS, next_url: string }),
      }),
    },
    {
      security: [{ key: [] }],
      components: { securitySchemes: { key: { type: 'apiKey', in: 'query', name: 'api_key' } } },
    },
  );
  const api = ({ query, path }) => {
    const start = Number(query.cursor) || 0;
    const { results, next } = withLink(
      start,
      (cursor) => `${path}?${new URLSearchParams({ ...query, cursor })}`,
    );
    return jsonAnswer({ results, next_url: next });
  };
  const settings = { api, config: { fixed: { tenant: 'ours' } }, env: { SHOP_MCP_AUTH_KEY: 'a-secret-key' } };
  const args = { shop: 'north', limit: 30 };
  const decoded = (cursor) => Buffer.from(cursor, 'base64url').toString();

  test('is short, and holds no secret that a link had', async () => {
    const server = await startQuickly(spec, settings);
    const { next_cursor } = await server.call('list_orders', args);
    expect(decoded(next_cursor)).toContain('cursor=25');
    expect(decoded(next_cursor)).not.toContain('secret');
    expect(next_cursor.length).toBeLessThan(260);
  });

  test.each([
    'cursor=25',
    'cursor=25&action=purge',
    'cursor=25&tenant=theirs',
    'cursor=25&_method=DELETE',
    'cursor=25&shop=south',
    '/../../south/orders?cursor=25',
  ])('edited to %s changes only the page', async (query) => {
    const server = await startQuickly(spec, settings);
    const { next_cursor } = await server.call('list_orders', args);
    const edit = `"query":"${query}"`;
    const edited = decoded(next_cursor).replace(/"query":"[^"]*"/, edit);
    expect(edited).toContain(edit);
    server.requests.length = 0;
    const { items } = await server.call('list_orders', {
      ...args,
      cursor: Buffer.from(edited).toString('base64url'),
    });

    expect(items[0].id).toBe(31);
    expect(server.requests).not.toEqual([]);
    for (const { path, query: sent } of server.requests) {
      const { cursor, limit, ...rest } = sent;
      expect({ path, ...rest }).toEqual({
        path: '/shops/north/orders',
        action: 'list',
        tenant: 'ours',
        api_key: 'a-secret-key',
      });
    }
  });
});

// Paging and envelopes in the manner of well-known APIs.
import { describe, expect, test } from 'vitest';
import { follow } from '../shims/support.ts';
import { startQuickly } from '../support/in-process.ts';
import { jsonAnswer } from '../support/mock-api.ts';
import { inQuery, integer, objectOf, operation, orders, specOf, string } from '../support/specs.ts';

const limited = (name, maximum) => inQuery(name, { ...integer, maximum });
const counting = (name) => inQuery(name, integer);
const opaque = (start) => btoa(`at:${start}`);
const startOf = (token) => (token ? Number(atob(token).slice(3)) : 0);

/** Each has its inputs, and answers with `cut(start, size)`, which gives `{ rows, next, total, size }`. */
const DIALECTS = {
  GitHub: {
    parameters: [counting('page'), inQuery('per_page', { ...integer, default: 30 })],
    reply({ page = 1, per_page = 30 }, cut, url) {
      const size = Math.min(per_page, 100);
      const { rows, next, total } = cut((page - 1) * size, size);
      const to = (number, rel) => `<${url}?per_page=${size}&page=${number}>; rel="${rel}"`;
      const links = next ? [to(Number(page) + 1, 'next'), to(Math.ceil(total / size), 'last')] : [];
      if (page > 1) links.push(to(page - 1, 'prev'), to(1, 'first'));
      return jsonAnswer(rows, { headers: links.length > 0 ? { link: links.join(', ') } : {} });
    },
  },
  Stripe: {
    parameters: [inQuery('starting_after'), inQuery('ending_before'), counting('limit')],
    reply({ starting_after = 0, limit = 10 }, cut) {
      if (limit > 100)
        return jsonAnswer({ error: { message: 'Invalid limit: must be at most 100' } }, { status: 400 });
      const { rows, next } = cut(starting_after, limit);
      return { object: 'list', url: '/v1/orders', has_more: Boolean(next), data: rows };
    },
  },
  'Stripe search': {
    parameters: [
      inQuery('page', string, { description: 'A cursor. Use the next_page of a reply.' }),
      counting('limit'),
    ],
    reply({ page, limit }, cut) {
      const { rows, next } = cut(startOf(page), limit);
      return {
        object: 'search_result',
        has_more: Boolean(next),
        next_page: next && opaque(next),
        data: rows,
      };
    },
  },
  Jira: {
    parameters: [counting('startAt'), counting('maxResults')],
    reply({ startAt = 0, maxResults }, cut) {
      const { rows, total, size } = cut(startAt, maxResults);
      return {
        expand: 'names',
        startAt: Number(startAt),
        maxResults: size,
        total,
        issues: rows,
        warningMessages: [],
      };
    },
  },
  Zendesk: {
    parameters: [inQuery('page[after]'), inQuery('page[before]'), limited('page[size]', 100)],
    reply(query, cut, url) {
      const { rows, next, total } = cut(startOf(query['page[after]']), query['page[size]']);
      const after = rows.length > 0 ? opaque(next ?? total) : null;
      const links = { next: after && `${url}?page[size]=100&page[after]=${after}`, prev: null };
      return {
        orders: rows,
        meta: { has_more: Boolean(next), after_cursor: after, before_cursor: 'x' },
        links,
      };
    },
  },
  Slack: {
    parameters: [inQuery('cursor'), counting('limit')],
    reply({ cursor, limit }, cut) {
      const { rows, next } = cut(startOf(cursor), limit);
      return { ok: true, channels: rows, response_metadata: { next_cursor: next ? opaque(next) : '' } };
    },
  },
  Salesforce: {
    reply(_, cut, url) {
      const { rows, next, total } = cut(/-(\d+)$/.exec(url)?.[1] ?? 0);
      return {
        totalSize: total,
        done: !next,
        nextRecordsUrl: next ? `/orders/01g-${next}` : undefined,
        records: rows,
      };
    },
  },
  Elasticsearch: {
    body: { query: { type: 'object' }, from: integer, size: integer },
    reply({ from = 0, size }, cut) {
      const { rows, total } = cut(from, size);
      const hits = rows.map((row) => ({ _index: 'orders', _id: String(row.id), _source: row }));
      const _shards = { total: 5, successful: 5, failed: 0 };
      return {
        took: 3,
        timed_out: false,
        _shards,
        hits: { total: { value: total, relation: 'eq' }, max_score: 1, hits },
      };
    },
  },
  Spring: {
    parameters: [counting('page'), counting('size'), inQuery('sort')],
    reply({ page = 0, size: asked = 20 }, cut) {
      const { rows, next, total, size } = cut(page * Math.min(asked, 100), asked);
      const pageable = { pageNumber: Number(page), pageSize: size, offset: page * size };
      const totals = {
        totalElements: total,
        totalPages: Math.ceil(total / size),
        numberOfElements: rows.length,
      };
      return {
        content: rows,
        pageable,
        ...totals,
        last: !next,
        size,
        number: Number(page),
        empty: total === 0,
      };
    },
  },
  Django: {
    parameters: [counting('page')],
    reply({ page = 1 }, cut, url) {
      const { rows, next, total } = cut((page - 1) * 50, 50);
      if (page < 1 || (page > 1 && rows.length === 0))
        return jsonAnswer({ detail: 'Invalid page.' }, { status: 404 });
      return { count: total, next: next && `${url}?page=${Number(page) + 1}`, previous: null, results: rows };
    },
  },
  Laravel: {
    reply({ page = 1 }, cut, url) {
      const { rows, next, total } = cut((page - 1) * 50, 50);
      const links = [{ url: null, label: '&laquo; Previous', active: false }];
      const meta = {
        current_page: Number(page),
        last_page: Math.ceil(total / 50),
        per_page: 50,
        total,
        links,
      };
      return {
        data: rows,
        links: { first: `${url}?page=1`, next: next && `${url}?page=${Number(page) + 1}` },
        meta,
      };
    },
  },
  'JSON:API': {
    parameters: [counting('page[offset]'), counting('page[limit]')],
    reply(query, cut, url) {
      const { rows, next } = cut(query['page[offset]'] ?? 0, query['page[limit]']);
      const data = rows.map(({ id, ...attributes }) => ({ type: 'orders', id: String(id), attributes }));
      const included = [{ type: 'people', id: '9' }];
      return {
        jsonapi: { version: '1.1' },
        data,
        included,
        links: { next: next && `${url}?page[offset]=${next}` },
      };
    },
  },
  HAL: {
    parameters: [counting('page'), counting('size')],
    reply({ page = 0, size: asked = 20 }, cut, url) {
      const { rows, next, total, size } = cut(page * Math.min(asked, 100), asked);
      return {
        _embedded: rows.length > 0 ? { orderList: rows } : undefined,
        _links: {
          self: { href: url },
          ...(next && { next: { href: `${url}?page=${Number(page) + 1}&size=${size}` } }),
        },
        page: { size, totalElements: total, totalPages: Math.ceil(total / size), number: Number(page) },
      };
    },
  },
  'OData, where $top bounds the whole answer': {
    parameters: [counting('$top'), counting('$skip')],
    reply({ $top = 1e6, $skip = 0 }, cut, url) {
      const { rows, next } = cut($skip, $top);
      const left = $top - rows.length;
      const link = next && left > 0 ? `${url}?$top=${left}&$skip=${next}` : undefined;
      return { '@odata.context': '$metadata#Orders', value: rows, '@odata.nextLink': link };
    },
  },
  'OData 2': {
    reply({ $skiptoken = 0 }, cut, url) {
      const { rows, next } = cut($skiptoken);
      return { d: { results: rows, __next: next ? `${url}?$skiptoken=${next}` : undefined } };
    },
  },
  AWS: {
    body: { Filters: { type: 'array' }, NextToken: string, MaxResults: integer },
    reply({ NextToken, MaxResults }, cut) {
      const { rows, next } = cut(startOf(NextToken), MaxResults);
      return { OrderSummaries: rows, NextToken: next ? opaque(next) : undefined };
    },
  },
  Google: {
    parameters: [inQuery('pageToken'), counting('pageSize')],
    reply({ pageToken, pageSize }, cut) {
      const { rows, next } = cut(startOf(pageToken), pageSize);
      return rows.length > 0 ? { orders: rows, nextPageToken: next ? opaque(next) : undefined } : {};
    },
  },
  Twilio: {
    parameters: [limited('PageSize', 1000), counting('Page'), inQuery('PageToken')],
    reply({ PageToken, PageSize, Page = 0 }, cut) {
      const { rows, next, size } = cut(startOf(PageToken), PageSize);
      const link = next && `/orders?PageSize=${size}&Page=${Number(Page) + 1}&PageToken=${opaque(next)}`;
      return {
        orders: rows,
        page: Number(Page),
        page_size: size,
        start: 0,
        uri: '/orders',
        next_page_uri: link,
      };
    },
  },
  Notion: {
    body: { filter: { type: 'object' }, start_cursor: string, page_size: integer },
    reply({ start_cursor, page_size }, cut) {
      const { rows, next } = cut(startOf(start_cursor), page_size);
      return {
        object: 'list',
        results: rows,
        next_cursor: next && opaque(next),
        has_more: Boolean(next),
        page: {},
      };
    },
  },
  DynamoDB: {
    body: { FilterExpression: string, ExclusiveStartKey: { type: 'object' }, Limit: integer },
    reply({ ExclusiveStartKey, Limit }, cut) {
      const { rows, next } = cut(ExclusiveStartKey?.id.N ?? 0, Limit);
      const LastEvaluatedKey = next ? { id: { N: String(next) }, path: { S: 'a' } } : undefined;
      return { Items: rows, Count: rows.length, ScannedCount: rows.length, LastEvaluatedKey };
    },
  },
};

function schemaOf(value) {
  if (Array.isArray(value)) return { type: 'array', items: schemaOf(value[0] ?? '') };
  if (typeof (value ?? '') !== 'object') return { type: typeof (value ?? '') };
  return objectOf(Object.fromEntries(Object.entries(value).map(([key, field]) => [key, schemaOf(field)])));
}

const cutter =
  (all) =>
  (start, asked = 100) => {
    const size = Math.min(asked, 100);
    const end = Number(start) + size;
    return { rows: all.slice(start, end), next: end < all.length ? end : null, total: all.length, size };
  };

describe.each(Object.entries(DIALECTS))('%s', (name, { parameters, body, reply }) => {
  test.each(['a schema', 'no schema'])('with %s', async (kind) => {
    const sample = name === 'GitHub' ? orders(1) : reply({}, cutter(orders(230)), '/orders');
    const returns = kind === 'a schema' ? schemaOf(sample) : {};
    const definition = operation('searchOrders', { parameters, returns, accepts: body && objectOf(body) });
    let cut = cutter([]);
    const server = await startQuickly(specOf({ [`${body ? 'POST' : 'GET'} /orders`]: definition }), {
      api: ({ query, text, origin, path }) => reply(text ? JSON.parse(text) : query, cut, origin + path),
    });
    for (const count of [0, 7, 100, 1130]) {
      cut = cutter(orders(count));
      const { matched, stopped } = await server.call('search_orders_aggregate');
      expect({ matched, stopped }).toEqual({ matched: count });
    }

    cut = cutter(orders(230));
    const results = await follow(server, { limit: 70 }, 'search_orders');
    const ids = results.flatMap(({ items }) => items.map((item) => item.id ?? item._id));
    expect([ids.length, new Set(ids).size]).toEqual([230, 230]);
  });
});

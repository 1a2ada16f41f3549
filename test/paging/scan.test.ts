import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import { answer, inFlightGauge, jsonAnswer } from '../support/mock-api.ts';
import { arrayOf, boolean, inPath, inQuery, integer, objectOf, orders, string } from '../support/specs.ts';
import { byLimit, byOffset, byPage, DATA, listing, pageOf, ROWS, sliceOf, totalsOf, WHOLE } from './lists.ts';

const refusal = (status, message = 'No') => jsonAnswer({ message }, { status });
const offsetOf = ({ offset = 0, limit }) => sliceOf(Number(offset), limit);
const upTo = (maximum) => [inQuery('limit', { ...integer, maximum })];
const cursorPages = listing([inQuery('cursor')], objectOf({ data: ROWS, next_cursor: string }));
const nextAfter = (start) => (Number(start) + 25 < DATA.length ? String(Number(start) + 25) : null);

describe('reads every row and proves it', () => {
  test.each([
    ['page 0 is the last page', listing(byPage), ({ query: { page = 1 } }) => pageOf(Number(page) || 5, 30)],
    [
      'a required page number that may not be 0',
      listing([inQuery('page', integer, { required: true })]),
      ({ query: { page } }) => (page === '0' ? refusal(422) : pageOf(page)),
    ],
    [
      'the page number is in the path',
      listing([inPath('page', integer)], ROWS, '/orders/page/{page}'),
      ({ path }) => pageOf(Math.max(path.split('/').at(-1), 1)),
    ],
    [
      'paging is one object parameter',
      listing([inQuery('pageable', objectOf({ page: integer, size: integer }), { required: true })]),
      ({ query: { page = 0, size } }) => pageOf(Number(page) + 1, size),
    ],
    [
      'with no page number it sends everything',
      listing(byPage),
      ({ query: q }) => (q.page ? pageOf(q.page, q.per_page) : DATA),
    ],
    [
      'it ignores paging and states a total',
      listing(byPage),
      () => jsonAnswer(DATA, { headers: { 'x-total-count': 137 } }),
    ],
    [
      'the spec says that pages start at 1, and they start at 0',
      listing([inQuery('page', { ...integer, minimum: 1, default: 1 })]),
      ({ query: { page = 0 } }) => pageOf(Number(page) + 1),
    ],
    [
      'an optional page number is needed after all',
      listing(byPage),
      ({ query: { page } }) => (page ? pageOf(page) : []),
    ],
    [
      'past the end it starts again',
      listing(byPage),
      ({ query: { page = 1 } }) => pageOf(page > 6 ? 1 : page),
    ],
    [
      'past the end it answers 400',
      listing(byPage),
      ({ query: { page = 1 } }) => (page > 6 ? refusal(400) : pageOf(page)),
    ],
    [
      'past the end it says so with status 200',
      listing(byPage),
      ({ query: { page = 1 } }) => (page > 6 ? { error: 'No records found' } : pageOf(page)),
    ],
    [
      'an empty array is left out',
      listing(byPage, objectOf({ kind: string, items: ROWS })),
      ({ query: { page = 1 } }) => (page > 6 ? { kind: 'orders' } : { kind: 'orders', items: pageOf(page) }),
    ],
    [
      'a size that is too large gets no rows',
      listing(byPage),
      ({ query: q }) => (q.per_page > 50 ? [] : pageOf(q.page ?? 1, q.per_page)),
    ],
    [
      'a size that is too large gets an error with status 200',
      listing(byPage),
      ({ query: q }) =>
        q.per_page > 30 ? { error: 'per_page must be at most 30' } : pageOf(q.page ?? 1, q.per_page),
    ],
    [
      'has_more overlooks the cap',
      listing(byPage, objectOf({ data: ROWS, has_more: boolean })),
      ({ query: { page = 1, per_page } }) => {
        const data = pageOf(page, per_page);
        return { data, has_more: data.length === Number(per_page) };
      },
    ],
    [
      'hidden rows make pages short',
      listing([inQuery('page', integer)]),
      ({ query: { page = 1 } }) =>
        DATA.slice(
          ...([
            [0, 25],
            [25, 31],
            [31, 90],
            [90, 137],
          ][page - 1] ?? [0, 0]),
        ),
    ],
    [
      'each page starts with the last row of the one before',
      listing(byPage),
      ({ query: { page = 1 } }) => sliceOf((page - 1) * 24),
    ],
    [
      'an offset is rounded down to a page',
      listing(byOffset),
      ({ query: { offset = 0 } }) => sliceOf(offset - (offset % 25)),
    ],
    [
      'an offset must be a whole number of pages',
      listing(byOffset),
      ({ query: { offset = 0 } }) => (offset % 25 ? refusal(400) : sliceOf(Number(offset))),
    ],
    [
      'the page number is really an offset',
      listing(byPage),
      ({ query: { page = 0 } }) => sliceOf(Number(page)),
    ],
    [
      'an empty page has a next cursor',
      cursorPages,
      ({ query: { cursor = 0 } }) =>
        cursor === '50'
          ? { data: [], next_cursor: '050' }
          : { data: sliceOf(Number(cursor)), next_cursor: nextAfter(cursor) },
    ],
    [
      'the cursor never runs out',
      cursorPages,
      ({ query: { cursor = 0 } }) => ({
        data: sliceOf(Number(cursor)),
        next_cursor: String(Math.min(Number(cursor) + 25, 137)),
      }),
    ],
    [
      'the cursor is in a header',
      listing([inQuery('cursor')]),
      ({ query: { cursor = 0 } }) =>
        jsonAnswer(sliceOf(Number(cursor)), { headers: { 'x-next-cursor': nextAfter(cursor) ?? '' } }),
    ],
    [
      'the spec mentions no paging, and the reply a cursor',
      listing([], objectOf({ data: ROWS })),
      ({ query: { pageToken = 0 } }) => ({
        data: sliceOf(Number(pageToken)),
        nextPageToken: nextAfter(pageToken),
      }),
    ],
    [
      'the spec mentions no paging, and the reply counts pages',
      listing([], objectOf({ data: ROWS })),
      ({ query: { page = 1 } }) => ({
        data: pageOf(page),
        meta: { current_page: Number(page), total_pages: 6 },
      }),
    ],
    [
      'the page number does nothing, but there is a link',
      listing(byPage),
      ({ query: { from = 0 } }) =>
        jsonAnswer(sliceOf(Number(from)), {
          headers: nextAfter(from) ? { link: `<?from=${nextAfter(from)}>; rel="next"` } : {},
        }),
    ],
    [
      'OData',
      listing(
        [inQuery('$top', integer), inQuery('$skip', integer)],
        objectOf({ value: ROWS, '@odata.nextLink': string }),
      ),
      ({ query: { $skiptoken = 0, $top }, origin }) => ({
        value: sliceOf(Number($skiptoken)).slice(0, $top),
        '@odata.nextLink': nextAfter($skiptoken)
          ? `${origin}/orders?$skiptoken=${nextAfter($skiptoken)}`
          : undefined,
      }),
    ],
    [
      'HAL, with links that leave out the host',
      listing([], {}),
      ({ query: { n = 0 } }) => ({
        _embedded: { orders: sliceOf(Number(n)) },
        _links: nextAfter(n) ? { next: { href: `/orders?n=${nextAfter(n)}` } } : {},
      }),
    ],
    [
      'the last id is given again',
      listing([inQuery('max_id', integer), ...byLimit]),
      ({ query: { max_id = 999 } }) =>
        DATA.toReversed()
          .filter((row) => row.id <= max_id)
          .slice(0, 25),
    ],
    [
      'Content-Range',
      listing(),
      ({ headers }) => {
        const start = Number(/\d+/.exec(headers.range ?? '0'));
        const range = `items ${start}-${start + sliceOf(start).length - 1}/137`;
        return jsonAnswer(sliceOf(start), { status: 206, headers: { 'content-range': range } });
      },
    ],
    [
      'a map of rows',
      listing(byPage, { type: 'object', additionalProperties: ROWS.items }),
      ({ query: { page = 1 } }) => Object.fromEntries(pageOf(page).map((row) => [`order-${row.id}`, row])),
    ],
    [
      'CSV by page',
      listing(byPage, string, '/orders', { returnsType: 'text/csv' }),
      ({ query: { page = 1 } }) =>
        answer(['id,x', ...pageOf(page).map(({ id }) => `${id},a`)].join('\n'), { type: 'text/csv' }),
    ],
    [
      'XML with no schema, whose last page has one row',
      listing(byPage, {}, '/orders', { returnsType: 'application/xml' }),
      ({ query: { page = 1 } }) => {
        const rows = pageOf(page, 34).map(({ id }) => `<order><id>${id}</id></order>`);
        return answer(`<orders>${rows.join('')}</orders>`, { type: 'application/xml' });
      },
    ],
    [
      'the rows are not where the spec says',
      listing(byOffset, objectOf({ items: ROWS })),
      ({ query }) => ({ orders: offsetOf(query) }),
    ],
    [
      'the first page is empty, and so is an array beside its rows',
      listing([inQuery('cursor')], {}),
      ({ query: { cursor } }) => ({
        skipped: [],
        found: cursor ? DATA : [],
        next_cursor: cursor ? null : 'a',
      }),
    ],
    ['there is only a size, and it is heeded', listing(upTo(500)), ({ query }) => DATA.slice(0, query.limit)],
  ])('%s', async (_, spec, api) => {
    expect(await totalsOf(spec, { api })).toEqual(WHOLE);
  });

  test.each([0, 1, 7, 10, 30])('%i rows behind only a size, under its stated maximum', async (count) => {
    const api = ({ query }) => orders(count).slice(0, query.limit);
    expect(await totalsOf(listing(upTo(100)), { api })).toMatchObject({ count, complete: true });
  });

  test.each([
    ['are fewer than the default size', [inQuery('limit', { ...integer, default: 20 })], () => orders(7)],
    [
      'are fewer than a size that is checked',
      byLimit,
      ({ query: { limit } }) => (limit > 50 ? refusal(400, 'limit: at most 50') : orders(7).slice(0, limit)),
    ],
    [
      'have a next link only when they are cut',
      byLimit,
      ({ query: { limit } }) =>
        jsonAnswer(orders(7).slice(0, limit), { headers: limit < 7 ? { link: '<?n=1>; rel="next"' } : {} }),
    ],
    [
      'come whatever the size and the page, under a stated maximum',
      [inQuery('page', integer), ...upTo(50)],
      () => orders(7),
    ],
    [
      'are followed by a 400',
      byPage,
      ({ query: { page = 1, per_page } }) =>
        (page - 1) * per_page >= 7 ? refusal(400) : pageOf(page, per_page, orders(7)),
    ],
  ])('7 rows that %s', async (_, parameters, api) => {
    expect(await totalsOf(listing(parameters), { api })).toMatchObject({ count: 7, complete: true });
  });

  test('a full last page that keeps coming back, where another size ends on the same row', async () => {
    const api = ({ query: { page = 1, per_page } }) =>
      pageOf(Math.min(page, Math.ceil(120 / Math.min(per_page, 40))), per_page, orders(120));
    expect(await totalsOf(listing(byPage), { api })).toMatchObject({ count: 120, complete: true });
  });

  test('one full page that comes back for every number, where smaller pages work', async () => {
    const api = ({ query: { page = 1, per_page } }) => {
      const start = (Math.min(page, Math.ceil(25 / per_page)) - 1) * per_page;
      return orders(25).slice(start, start + Number(per_page));
    };
    expect(await totalsOf(listing(byPage), { api })).toMatchObject({ count: 25, complete: true });
  });

  test.each(['empty', 'alias'])('identical rows without ids, where page 0 is %s', async (pageZero) => {
    const rows = Array(137).fill({ total: 1 });
    const api = ({ query: { page = 1, per_page } }) =>
      page === '0' && pageZero === 'empty' ? [] : pageOf(Math.max(page, 1), per_page, rows);
    const server = await startQuickly(listing(byPage), { api });
    expect(await server.call('list_orders_aggregate')).toMatchObject({ matched: 137, complete: true });
  });

  test('a last row without an id that happens to equal the first', async () => {
    const rows = Array.from({ length: 26 }, (_, index) => ({ total: index % 25 }));
    const api = ({ query: { page = 0 } }) => pageOf(Number(page) + 1, 25, rows);
    const server = await startQuickly(listing(byPage), { api });
    expect(await server.call('list_orders_aggregate')).toMatchObject({ matched: 26, complete: true });
  });

  test('one row without an id, where offsets start at 1 and end in a 404', async () => {
    const api = ({ query: { offset = 1 } }) => (offset > 1 ? refusal(404) : [{ total: 1 }]);
    const server = await startQuickly(listing(byOffset), { api });
    expect(await server.call('list_orders_aggregate')).toMatchObject({ matched: 1, complete: true });
  });

  test('rows that share an id and differ all count', async () => {
    const rows = DATA.map((row) => ({ ...row, id: ((row.id - 1) % 25) + 1 }));
    const api = ({ query: { page = 1 } }) => pageOf(page, 25, rows);
    expect(await totalsOf(listing(byPage), { api })).toMatchObject({ count: 137, complete: true });
  });
});

describe('says why it is incomplete', () => {
  const onPage3 = (reply) => (request) =>
    request.query.page === '3' ? reply : pageOf(request.query.page ?? 1);
  test.each([
    [
      'a login page',
      listing(byPage),
      onPage3(answer('<h1>Sign in</h1>', { type: 'text/html' })),
      /login.*Sign in/,
    ],
    ['an error with status 200', listing(byPage), onPage3({ status: 'error' }), /an error in place of rows/],
    [
      'a reply of another shape',
      listing(byPage),
      onPage3({ redirect: '/login' }),
      /unlike the earlier pages/,
    ],
    ['a page that is missing', listing(byPage), onPage3(refusal(404)), /404/],
    ['a page that is empty', listing(byPage), onPage3([]), /page in the middle/],
    ['a page that repeats another', listing(byPage), onPage3(pageOf(2)), /page in the middle/],
    [
      'a limit on how deep one may page',
      listing(byOffset),
      ({ query }) => (query.offset > 60 ? refusal(400, 'Window') : offsetOf(query)),
      /Window/,
    ],
    [
      'an error beside an empty array',
      listing(byPage, objectOf({ data: ROWS })),
      ({ query: { page = 1 } }) =>
        page < 3 ? { data: pageOf(page) } : { data: [], code: 40101, message: 'Token expired' },
      /Token expired/,
    ],
    ['a page number that does nothing', listing(byPage), () => pageOf(1), /same rows whichever page/],
    ['an offset that does nothing', listing(byOffset), () => pageOf(1), /same rows whichever page/],
    [
      'a last id that does nothing',
      listing([inQuery('starting_after')]),
      () => pageOf(1),
      /same rows whichever id/,
    ],
    [
      'a silent cap on the only page',
      listing(byLimit),
      ({ query }) => sliceOf(0, query.limit),
      /40 rows, and more may follow/,
    ],
    [
      'a size that falls back to 30',
      listing(byLimit),
      ({ query }) => DATA.slice(0, query.limit > 99 ? 30 : query.limit),
      /more may follow/,
    ],
    ['a cursor that never comes', listing([inQuery('cursor')]), () => pageOf(1), /no cursor/],
    [
      'a paging parameter that is not understood',
      listing([inQuery('from_row', string, { description: 'For paging.' })]),
      () => pageOf(1),
      /more may follow/,
    ],
    [
      'cursors that go round',
      cursorPages,
      ({ query: { cursor = 0 } }) => ({
        data: sliceOf(Number(cursor)),
        next_cursor: cursor === '50' ? '25' : nextAfter(cursor),
      }),
      /led back/,
    ],
    [
      'a total header that the rows fall short of',
      listing(),
      () => jsonAnswer(pageOf(1), { headers: { 'x-total-count': 137 } }),
      /25 rows of 137/,
    ],
    [
      'a total above what the pages hold',
      listing(byPage, objectOf({ data: ROWS })),
      ({ query: { page = 1 } }) => ({ total: 500, data: pageOf(page) }),
      /500 rows, but gave 137/,
    ],
    [
      'a flag with no way on',
      listing([], objectOf({ data: ROWS })),
      () => ({ data: orders(7), truncated: true }),
      /more may follow/,
    ],
    [
      'a search that timed out',
      listing([], objectOf({ data: ROWS })),
      () => ({ data: DATA, incomplete_results: true }),
      /missing results/,
    ],
    [
      'a total that is only a lower bound',
      listing(byOffset),
      ({ query }) =>
        query.offset > 120
          ? refusal(400, 'Window')
          : { total: { value: 137, relation: 'gte' }, hits: offsetOf(query) },
      /Window/,
    ],
    ['part of the bytes', listing(), () => jsonAnswer(orders(7), { status: 206 }), /more may follow/],
    [
      'two arrays that could be the rows',
      listing([], {}),
      () => ({ open: orders(2), closed: orders(3) }),
      /"open".*"closed"/,
    ],
  ])('%s', async (_, spec, api, reason) => {
    expect(await totalsOf(spec, { api })).toMatchObject({
      complete: false,
      stopped: expect.stringMatching(reason),
    });
  });

  describe.each([7, 37])('a silent cap of %i rows', (cap) => {
    const capped = (size = cap) => DATA.slice(0, Math.min(size, cap));
    test.each([
      ['behind only a size', byLimit, ({ query }) => capped(query.limit)],
      [
        'that is the default for a large size',
        upTo(100),
        ({ query }) => DATA.slice(0, query.limit > 50 ? cap : query.limit),
      ],
      ['with a page number that does nothing', byPage, ({ query }) => capped(query.per_page)],
      ['with an offset that does nothing', byOffset, ({ query }) => capped(query.limit)],
      ['with only a page number, which does nothing', [inQuery('page', integer)], () => capped()],
      ['with a page number and a size that do nothing', byPage, () => capped()],
      ['with a cursor that never comes', [inQuery('cursor')], () => capped()],
      [
        'with later pages refused',
        byPage,
        ({ query }) => (query.page > 1 ? refusal(400) : capped(query.per_page)),
      ],
      [
        "with a total that is the page's",
        byLimit,
        ({ query }) => ({ data: capped(query.limit), total: capped(query.limit).length }),
      ],
    ])('%s', async (_, parameters, api) => {
      expect(await totalsOf(listing(parameters), { api })).toMatchObject({ count: cap, complete: false });
    });
  });

  test.each([
    ['page', byPage, ({ query: q }) => pageOf(Math.min(q.page ?? 1, 3), q.per_page)],
    ['page with no size', [inQuery('page', integer)], ({ query: q }) => pageOf(Math.min(q.page ?? 1, 3))],
    ['offset', byOffset, ({ query: q }) => sliceOf(Math.min(q.offset ?? 0, 78), q.limit)],
  ])('an API that goes only so deep by %s, and then repeats itself', async (_, parameters, api) => {
    expect(await totalsOf(listing(parameters), { api })).toMatchObject({ complete: false });
  });

  test.each([
    ['starts at 1', 'offset', (at = 1) => (at < 1 ? -1 : at - 1)],
    ['may start at 1', 'startIndex', (at = 1) => Math.max(at - 1, 0)],
    ['counts pages', 'offset', (at = 0) => at * 25],
  ])('identical rows without ids, behind an offset that %s', async (_, name, startOf) => {
    const api = ({ query }) => sliceOf(startOf(query[name]), 25, Array(49).fill({ id: null }));
    const server = await startQuickly(listing([inQuery(name, integer)]), { api });
    expect(await server.call('list_orders_aggregate')).toMatchObject({ complete: false });
  });

  test.each([
    [answer('<title>Sign in</title>', { type: 'text/html' }), /text\/html.*Sign in/],
    [{ message: 'Please log in' }, /Please log in/],
    [{ success: false, data: [] }, /an error in place of rows/],
    [jsonAnswer({}, { status: 202 }), /not ready/],
  ])('a first page that is no page is an error: %#', async (reply, message) => {
    const server = await startQuickly(listing(byPage, objectOf({ data: ROWS })), { api: () => reply });
    expect(await server.failure('list_orders_aggregate')).toMatch(message);
  });

  test('a guessed list that is one item is returned whole', async () => {
    const item = { id: 1, tags: ['a'], name: 'Default' };
    const server = await startQuickly(listing([], {}), { api: () => item });
    expect(await server.call('list_orders')).toMatchObject({ items: [item], complete: false });
  });
});

describe('a collection that changes while it is read', () => {
  const STYLES = {
    page: [byPage, ({ page = 1 }, rows) => pageOf(page, 25, rows), ({ page }) => page === '3'],
    offset: [
      byOffset,
      ({ offset = 0 }, rows) => sliceOf(Number(offset), 25, rows),
      ({ offset }) => offset > 40,
    ],
  };
  const CHANGES = {
    'a read row is deleted': (rows) => rows.slice(1),
    'a row is added at the start': (rows) => [{ ...rows[0], id: 1000 }, ...rows],
    'an unread row moves to the start': (rows) => [rows[120], ...rows.toSpliced(120, 1)],
  };
  const run = async (style, change, rows) => {
    const [parameters, read, isTime] = STYLES[style];
    let current = rows;
    const api = ({ query }) => {
      if (isTime(query) && current === rows) current = change(rows);
      return read(query, current);
    };
    const server = await startQuickly(listing(parameters), { api, run: ['--concurrency', '1'] });
    return server.call('list_orders', { limit: 500, select: ['id', 'total'] });
  };

  describe.each(Object.keys(STYLES))('by %s', (style) => {
    test.each(Object.keys(CHANGES))('no lasting row is lost or doubled when %s', async (name) => {
      const { items, complete } = await run(style, CHANGES[name], DATA);
      const lasting = items.map(({ id }) => id).filter((id) => id !== 1000);
      expect([lasting.sort((a, b) => a - b), complete]).toEqual([DATA.map(({ id }) => id), true]);
    });

    test.each(Object.keys(CHANGES))('rows without ids are incomplete when %s', async (name) => {
      const withoutId = ({ id, ...row }) => row;
      const result = await run(style, (rows) => CHANGES[name](rows).map(withoutId), DATA.map(withoutId));
      expect(result).toMatchObject({ complete: false, stopped: expect.stringMatching(/changed/) });
    });

    test('a row that is edited and moves to the end is not counted twice as a total', async () => {
      const result = await run(style, ([first, ...rest]) => [...rest, { ...first, total: 99 }], DATA);
      expect([result.complete, result.matched]).toEqual([false, undefined]);
    });
  });
});

describe.each([
  ['no total', (data) => data, []],
  ['a total that a new row keeps the same', (data) => ({ data, total: 400 }), [{ id: 1000 }]],
])('with page numbers and %s', (_, wrap, added) => {
  test.each([30, 90, 200, 370])('a row deleted at %i hides no other, whenever it goes', async (place) => {
    const before = orders(400);
    const after = [...before.toSpliced(place, 1), ...added];
    let untilChange = 0;
    const api = ({ query: { page = 1 } }) => wrap(pageOf(page, 25, untilChange-- > 0 ? before : after));
    const server = await startQuickly(listing(byPage), { api });
    const lasting = (rows) => rows.map(({ id }) => id).filter((id) => id !== place + 1 && id !== 1000);
    for (let moment = 1; moment < 28; moment += 2) {
      untilChange = moment;
      const { items, complete } = await server.call('list_orders', {
        limit: 500,
        select: ['id'],
        order_by: ['id'],
      });
      expect([lasting(items), complete]).toEqual([lasting(before), true]);
    }
  });
});

test('rows that keep being added at the end do not disturb numbered pages', async () => {
  let count = 130;
  const api = ({ query: { page = 1 } }) => pageOf(page, 25, orders(page === '6' ? ++count : count));
  expect(await totalsOf(listing(byPage), { api })).toMatchObject({ complete: true });
});

test('a cursor into a short last page knows it for the last, though the API repeats it', async () => {
  const api = ({ query: { page = 1 } }) => pageOf(Math.min(page, 6));
  const server = await startQuickly(listing([inQuery('page', integer)]), { api });
  const { next_cursor } = await server.call('list_orders', { limit: 130, select: ['id'] });
  const { items, stopped } = await server.call('list_orders', {
    limit: 130,
    select: ['id'],
    cursor: next_cursor,
  });
  expect([items.length, stopped]).toEqual([7, undefined]);
});

describe('requests', () => {
  const many = orders(4000);

  test.each([
    ['page', byPage, ({ query: { page = 1 } }) => pageOf(page, 40, many), 120],
    [
      'page with a total',
      byPage,
      ({ query: { page = 1 } }) => ({ data: pageOf(page, 40, many), total: 4000 }),
      107,
    ],
    ['offset', byOffset, ({ query: { offset = 0 } }) => sliceOf(Number(offset), 40, many), 113],
  ])(
    'by %s, a few rows cost one, and a whole scan runs several at once and few too many',
    async (_, parameters, read, tooMany) => {
      const gauge = inFlightGauge((request) => sleep(5, read(request)));
      const server = await startQuickly(listing(parameters), {
        api: gauge.handle,
        run: ['--concurrency', '4'],
      });
      await server.call('list_orders', { limit: 5 });
      expect(server.requests).toHaveLength(1);
      expect(await server.call('list_orders_aggregate')).toMatchObject({ matched: 4000 });
      expect(gauge.most).toBe(4);
      expect(server.requests.length).toBeLessThan(tooMany);
    },
  );

  test('a refused size is not asked for again', async () => {
    const api = ({ query: q }) =>
      q.per_page > 40 ? refusal(400, 'per_page: maximum is 40') : pageOf(q.page ?? 1, q.per_page);
    const server = await startQuickly(listing(byPage), { api });
    await server.call('list_orders_aggregate');
    await server.call('list_orders_aggregate');
    expect(server.requests.filter(({ query }) => query.per_page > 40)).toHaveLength(1);
  });

  test('a collection of exactly --max-rows is complete', async () => {
    const api = ({ query: { page = 1 } }) => pageOf(page);
    expect(await totalsOf(listing(byPage), { api, run: ['--max-rows', '137'] })).toEqual(WHOLE);
    expect(await totalsOf(listing(byPage), { api, run: ['--max-rows', '136'] })).toMatchObject({
      count: 136,
      complete: false,
    });
  });

  test('a size that the config fixes is sent, and still counts as a limit', async () => {
    const config = { operations: { listOrders: { fixed: { limit: 7 } } } };
    const api = ({ query }) => DATA.slice(0, query.limit);
    expect(await totalsOf(listing(byLimit), { api, config })).toMatchObject({ count: 7, complete: false });
  });

  test('the config names what nothing else could find', async () => {
    const paging = { style: 'cursor', parameter: 'p', next: 'x.onward' };
    const config = { operations: { listOrders: { rows: 'x.stuff', paging } } };
    const api = ({ query: { p = 0 } }) => ({
      x: { stuff: sliceOf(Number(p)), other: [1], onward: nextAfter(p) },
    });
    expect(
      await totalsOf(listing([], objectOf({ x: objectOf({ other: arrayOf(integer) }) })), { api, config }),
    ).toEqual(WHOLE);
  });
});

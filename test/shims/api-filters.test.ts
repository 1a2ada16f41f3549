import { expect, test } from 'vitest';
import { startInProcess, startQuickly } from '../support/in-process.ts';
import { jsonAnswer } from '../support/mock-api.ts';
import {
  arrayOf,
  boolean,
  inQuery,
  integer,
  objectOf,
  operation,
  orderSchema,
  orders,
  specOf,
  string,
} from '../support/specs.ts';
import { idsOf, is } from './support.ts';

const STATUSES = ['new', 'paid', 'shipped'];
const oneOf = (values, more) => ({ ...string, enum: values, ...more });
const described = (name, schema, description) => inQuery(name, schema, { description });
const listWith = (parameters, more) =>
  operation('listOrders', { parameters, returns: arrayOf(orderSchema), ...more });
const INCOMPLETE = 'incomplete';

// Each case gives the query that a count of everything sends, or that it can't be complete.
const DEFAULTS = [
  [[inQuery('status', oneOf([...STATUSES, 'all']))], { status: 'all' }],
  [[inQuery('status', oneOf([...STATUSES, 'ANY'], { default: 'new' }))], { status: 'ANY' }],
  [[inQuery('status', oneOf([...STATUSES, 'all'], { default: 'all' }))], {}],
  [[inQuery('status', oneOf(STATUSES))], {}],
  [[inQuery('status', oneOf(STATUSES, { default: 'new' }))], INCOMPLETE],
  [
    [inQuery('status', { ...arrayOf(oneOf(['new', 'paid'])), default: ['new'] }, { explode: false })],
    { status: 'new,paid' },
  ],
  [[described('state', string, 'May be live, ended or all. Defaults to "live".')], { state: 'all' }],
  [[described('status', oneOf(STATUSES), 'If omitted, only new orders are listed.')], INCOMPLETE],
  [[described('status', oneOf(STATUSES), 'One of new (default), paid, shipped.')], INCOMPLETE],
  [[described('status', oneOf(STATUSES), 'Defaults to all statuses.')], {}],
  [[described('since', string, 'Earliest date. Defaults to the last 30 days.')], INCOMPLETE],
  [[described('begin_time', string, 'Default: The current time minus one year.')], INCOMPLETE],
  [[described('timespan', integer, 'In seconds. The default is 2 hours.')], INCOMPLETE],
  [[described('from', string, 'If not provided, the default will be current date.')], INCOMPLETE],
  [[described('to', string, 'If not provided, the default will be current date.')], {}],
  [[described('stage', string, 'Only unfinished orders are listed by default.')], INCOMPLETE],
  [[described('old', string, 'By default, archived orders are not included.')], INCOMPLETE],
  [[described('buyer', { ...string, default: 'me' }, 'Whose orders.')], INCOMPLETE],
  [[inQuery('deleted', { ...integer, default: 0 })], INCOMPLETE],
  [[described('filters', string, 'Filters as JSON, such as isolation=(`default`|`process`).')], {}],
  [[described('time_type', { ...string, default: 'start' }, 'Lets you sort by start or end.')], {}],
  [[described('total', { ...boolean, default: true }, 'If the total should be worked out.')], {}],
  [
    [
      inQuery('direction', { ...string, default: 'desc' }),
      inQuery('output_type', { ...string, default: 'json' }),
      inQuery('currency', { ...string, default: 'EUR' }),
      inQuery('thumbnail_size', { ...integer, default: 64 }),
    ],
    {},
  ],
  [[described('until', string, 'Latest date. Defaults to now.')], {}],
  [[inQuery('include', oneOf(['active', 'all'], { default: 'active' }))], { include: 'all' }],
  [[inQuery('days', { ...integer, default: 7 })], INCOMPLETE],
  [[inQuery('min_total', { ...integer, default: 0 })], {}],
  [[inQuery('include_archived', boolean)], { include_archived: 'true' }],
  [[inQuery('filter.includeDeleted', boolean)], { 'filter.includeDeleted': 'true' }],
  [[inQuery('filter[hide_refunded]', { ...boolean, default: true })], { 'filter[hide_refunded]': 'false' }],
  [[inQuery('state', oneOf(['STATE_UNSPECIFIED', 'STATE_OPEN', 'STATE_ALL']))], { state: 'STATE_ALL' }],
  [[inQuery('type', oneOf(['ALL_ORDERS', 'OPEN_ORDERS'], { default: 'ALL_ORDERS' }))], {}],
  [[inQuery('type', oneOf(['ALL_OPEN', 'MY_DRAFTS'], { default: 'ALL_OPEN' }))], INCOMPLETE],
  [[inQuery('tag_match', oneOf(['MATCH_UNSPECIFIED', 'MATCH_ALL', 'MATCH_ANY']))], {}],
  [[inQuery('access', oneOf(['ACCESS_READ', 'ACCESS_ALL']))], {}],
  [[inQuery('hide_refunded', { ...boolean, default: true })], { hide_refunded: 'false' }],
  [[inQuery('archived', { ...boolean, default: false })], INCOMPLETE],
  [[described('draft', boolean, 'Filter (exclude / include) drafts')], {}],
  [[described('active', { ...boolean, default: true }, 'Show active orders')], {}],
  [
    [
      inQuery('include_lines', { ...boolean, default: false }),
      inQuery('mine', { ...boolean, default: false }),
    ],
    {},
  ],
  [
    [
      inQuery('expand', oneOf(['all', 'lines'])),
      inQuery('tag_match', oneOf(['all', 'any'], { default: 'any' })),
    ],
    {},
  ],
  [[inQuery('courier', oneOf(['None', 'Any']))], {}],
  [[inQuery('sort', { ...string, default: 'id' }), inQuery('lang', { ...string, default: 'en' })], {}],
];

test('a default that hides rows is lifted or reported, and no other is', async () => {
  const operations = DEFAULTS.map(([parameters], index) => [
    `GET /${index}/orders`,
    listWith(parameters, { operationId: `list${index}` }),
  ]);
  const server = await startQuickly(specOf(Object.fromEntries(operations)), {
    api: () => orders(3),
    config: { mode: 'direct' },
  });
  for (const [index, [parameters, expected]] of DEFAULTS.entries()) {
    const { complete, matched, stopped } = await server.call(`list${index}_aggregate`);
    const label = JSON.stringify(parameters);
    if (expected === INCOMPLETE)
      expect([complete, matched, stopped], label).toEqual([
        false,
        undefined,
        expect.stringContaining(parameters[0].name),
      ]);
    else expect([complete, server.requests.at(-1).query], label).toEqual([true, expected]);
  }
});

async function startWith(parameters, settings = {}, more = {}) {
  const spec = specOf({ 'GET /orders': listWith(parameters, more) });
  const server = await startQuickly(spec, {
    api: () => orders(6),
    config: { operations: { listOrders: settings } },
  });
  return async (args) => ({
    ...(await server.call('list_orders', args)),
    sent: server.requests.at(-1).query,
  });
}

test('a default is no fault once the caller or a condition has chosen', async () => {
  const list = await startWith(
    [inQuery('status', oneOf(STATUSES))],
    {},
    { description: 'By default only new orders are listed.' },
  );
  expect((await list({})).complete).toBe(false);
  expect((await list({ where: [is('status', 'in', ['new', 'paid'])] })).complete).toBe(false);
  expect(await list({ status: 'paid' })).toMatchObject({ complete: true, sent: { status: 'paid' } });
  expect(await list({ where: [is('status', 'eq', 'paid')] })).toMatchObject({
    complete: true,
    sent: { status: 'paid' },
  });
});

test("a switch for everything does not override the caller's own status filter", async () => {
  const list = await startWith([
    inQuery('all', boolean),
    described('status-types', string, 'Defaults to "unread".'),
  ]);
  expect(await list({})).toMatchObject({ complete: true, sent: { all: 'true' } });
  expect((await list({ status_types: 'read' })).sent).toEqual({ 'status-types': 'read' });
});

test('only a condition that cannot lose a row goes to the API, and rows are still checked', async () => {
  const list = await startWith([inQuery('status', oneOf(['new', 'paid'])), inQuery('customer')]);
  const paid = is('status', 'eq', 'paid');
  expect(idsOf(await list({ where: [paid] }))).toEqual([2, 5]);
  for (const [args, sent] of [
    [{ where: [paid] }, { status: 'paid' }],
    [{ where: [is('status', 'in', ['paid'])] }, { status: 'paid' }],
    [{ where: [paid], status: 'new' }, { status: 'new' }],
    [{ where: [is('status', 'eq', 'shipped')] }, {}],
    [{ where: [is('status', 'ne', 'paid')] }, {}],
    [{ where_any: [paid, is('id', 'eq', 1)] }, {}],
    [{ where: [is('customer', 'eq', 'Customer 1')] }, {}],
  ]) {
    expect((await list(args)).sent, JSON.stringify(args)).toEqual(sent);
  }
});

test('filters in the body of a search are set too', async () => {
  const accepts = objectOf({ filter: objectOf({ status: oneOf([...STATUSES, 'all']), q: string }) });
  const spec = specOf({
    'POST /orders/search': operation('searchOrders', { accepts, returns: arrayOf(orderSchema) }),
  });
  const server = await startQuickly(spec, { api: () => orders(6) });
  await server.call('search_orders', { body: { filter: { q: 'x' } } });
  await server.call('search_orders', { where: [is('status', 'eq', 'paid')] });
  expect(server.requests.map(({ text }) => JSON.parse(text).filter)).toEqual([
    { q: 'x', status: 'all' },
    { status: 'paid' },
  ]);
});

test('the config has the last word', async () => {
  const parameters = [
    inQuery('status', oneOf(STATUSES, { default: 'new' })),
    inQuery('buyer'),
    inQuery('box'),
  ];
  const list = await startWith(parameters, {
    pushdown: { customer: 'buyer', status: false },
    hiddenDefaults: { status: false, box: { all: '*' } },
  });
  const result = await list({ where: [is('customer', 'eq', 'Customer 1'), is('status', 'eq', 'paid')] });
  expect([result.complete, result.sent]).toEqual([true, { buyer: 'Customer 1', box: '*' }]);

  const config = { operations: { listOrders: { pushdown: { customer: 'byer' } } } };
  await expect(startInProcess(specOf({ 'GET /orders': listWith(parameters) }), { config })).rejects.toThrow(
    'The nearest is "buyer"',
  );
});

test('a refusal says what the tool added to the request', async () => {
  const spec = specOf({ 'GET /orders': listWith([inQuery('status', oneOf(['new', 'all']))]) });
  const server = await startQuickly(spec, { api: () => jsonAnswer({}, { status: 422 }) });
  expect(await server.failure('list_orders')).toContain('added status=all');
});

import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import {
  arrayOf,
  dateTime,
  inQuery,
  integer,
  objectOf,
  operation,
  ref,
  specOf,
  string,
} from '../support/specs.ts';

const tagged = (kind, fields) =>
  objectOf({ kind: { enum: [kind] }, ...fields }, { required: ['kind', ...Object.keys(fields)] });
const schemas = {
  Order: objectOf(
    {
      id: { ...integer, readOnly: true },
      customer: { ...string, minLength: 1, maxLength: 2 },
      state: { ...string, enum: ['placed', 'shipped'], default: 'placed' },
      count: { ...integer, minimum: 1 },
      weight: { type: 'number', format: 'double' },
      due: dateTime,
      code: { ...string, pattern: '^[A-Z]+$' },
      slow: { ...string, pattern: '^(a+)+$' },
      address: objectOf({ city: string }, { additionalProperties: false }),
      delivery: { oneOf: [tagged('post', { zip: string }), tagged('pickup', { store: integer })] },
      overlap: { oneOf: [objectOf({ a: string }), objectOf({ b: string })] },
      payment: ref('Payment'),
      tree: ref('Tree'),
      lines: arrayOf(objectOf({ sku: string })),
    },
    { required: ['id', 'customer'] },
  ),
  Payment: objectOf({ method: string }, { discriminator: { propertyName: 'method' } }),
  Card: { allOf: [ref('Payment'), objectOf({ number: integer })] },
  Tree: { anyOf: [objectOf({ next: ref('Tree'), a: string }), objectOf({ next: ref('Tree'), b: string })] },
};
const parameters = [inQuery('warehouse', string, { required: true }), inQuery('priority', integer)];
const spec = specOf(
  { 'POST /orders': operation('addOrder', { parameters, accepts: ref('Order') }) },
  { components: { schemas } },
);
const withBody = (fields) => ({ warehouse: 'w', body: { customer: 'c', ...fields } });
const nested = (depth, leaf) => (depth === 0 ? leaf : { next: nested(depth - 1, leaf) });

test('what a live API would take is sent as given, with no default added', async () => {
  const server = await startQuickly(spec);
  for (const fields of [
    {},
    { id: 4, undeclared: true },
    { customer: '😀😀' },
    { count: null },
    { due: 'tomorrow' },
    { weight: 1e18 },
    { overlap: { a: 'x', b: 'y' } },
    { payment: { method: 'Card', number: 4 } },
    { slow: `${'a'.repeat(60)}!` },
  ]) {
    await server.call('add_order', { ...withBody(fields), priority: null });
    expect(JSON.parse(server.requests.at(-1).text)).toEqual({ customer: 'c', ...fields });
  }
  await server.call('add_order', withBody({ lines: '[{"sku":"a"}]' }));
  expect(server.requests.at(-1)).toMatchObject({
    target: '/orders?warehouse=w',
    text: '{"customer":"c","lines":[{"sku":"a"}]}',
  });
});

test('a mistake is named with its remedy, and nothing is sent', async () => {
  const server = await startQuickly(spec);
  for (const [args, message] of [
    [{ ...withBody({}), priorty: 1 }, 'priorty is an unknown argument. The nearest is priority.'],
    [{ ...withBody({}), count: 1 }, 'count is an unknown argument. Put it inside body, as body.count.'],
    [{}, 'warehouse is required.\nbody is required.'],
    [{ ...withBody({}), priority: 'high' }, 'priority must be an integer, not "high".'],
    [{ ...withBody({}), priority: '007' }, 'priority must be an integer, not "007".'],
    [{ warehouse: 'w', body: '{"customer":' }, 'body must be an object, not "{\\"customer\\":".'],
    [
      { warehouse: 'w', body: { custmer: 'c' } },
      'body.customer is required. The unknown field "custmer" was given.',
    ],
    [withBody({ customer: null }), 'body.customer must be a string, not null.'],
    [
      withBody({ state: 'shiped' }),
      'body.state must be one of "placed", "shipped", not "shiped". The nearest is "shipped".',
    ],
    [withBody({ count: 0 }), 'body.count must be at least 1, not 0.'],
    [
      withBody({ count: 2 ** 53 + 2 }),
      'body.count is beyond 2^53, where a JSON number loses digits. Give it as a string of digits.',
    ],
    [withBody({ code: 'abc' }), 'body.code must match ^[A-Z]+$.'],
    [withBody({ address: { cty: 'a' } }), 'body.address.cty is an unknown field. The nearest is city.'],
    [withBody({ lines: [{}, { sku: 1 }] }), 'body.lines[1].sku must be a string, not 1.'],
    [withBody({ delivery: { kind: 'pickup' } }), 'body.delivery.store is required.'],
    [
      withBody({ delivery: { kind: 'pickp' } }),
      'body.delivery.kind must be one of "post", "pickup", not "pickp". The nearest is "pickup".',
    ],
    [
      withBody({ payment: { method: 'Card', number: 'x' } }),
      'body.payment.number must be an integer, not "x".',
    ],
    [withBody({ tree: nested(60, 1) }), `body.tree${'.next'.repeat(60)} must be an object, not 1.`],
    [withBody({ tree: nested(300, {}) }), 'body is nested too deeply.'],
  ]) {
    expect(await server.failure('add_order', args)).toBe(message);
  }
  const flood = await server.failure('add_order', withBody({ lines: Array(5000).fill(1) }));
  expect(flood.split('\n')).toHaveLength(6);
  expect(server.requests).toEqual([]);
});

import { expect, test } from 'vitest';
import { alternatives } from '../../src/runtime/schema/flatten.ts';
import { startQuickly } from '../support/in-process.ts';
import { integer, objectOf, operation, ref, specOf, string } from '../support/specs.ts';
import { load, withSchemas } from './support.ts';

const needing = (name, schema = string) => objectOf({ [name]: schema }, { required: [name] });
const schemas = {
  Payment: { oneOf: [needing('card', integer), needing('iban')] },
  Delivery: { oneOf: [needing('street'), needing('locker', integer)] },
  Order: { allOf: [ref('Payment'), ref('Delivery')], additionalProperties: false },
  Refund: {
    oneOf: [{ allOf: [needing('order'), ref('Payment')] }, { allOf: [needing('invoice'), ref('Payment')] }],
  },
};
const spec = specOf(
  {
    'POST /orders': operation('addOrder', { accepts: ref('Order') }),
    'POST /refunds': operation('addRefund', { accepts: ref('Refund') }),
  },
  { components: { schemas } },
);

test('the fields of two unions that both apply are listed, checked and sent', async () => {
  const server = await startQuickly(spec);
  const listed = JSON.stringify((await server.tools()).add_order.inputSchema);
  for (const field of ['card', 'iban', 'street', 'locker']) expect(listed).toContain(`"${field}"`);

  const bodies = [
    { card: 4, street: 'High Street' },
    { iban: 'NO93', locker: 7 },
  ];
  for (const body of bodies) await server.call('add_order', { body });
  expect(await server.failure('add_order', { body: { card: 'four', locker: 7 } })).toMatch(/body\.card/);
  expect(server.requests.map(({ text }) => JSON.parse(text))).toEqual(bodies);
});

test('a union that two branches share is a choice in both', async () => {
  const server = await startQuickly(spec);
  expect(JSON.stringify((await server.tools()).add_refund.inputSchema)).toContain('"invoice"');
  await server.call('add_refund', { body: { invoice: 'F-1', iban: 'NO93' } });
  expect(await server.failure('add_refund', { body: { iban: 'NO93' } })).toMatch(/order|invoice/);
  expect(server.requests).toHaveLength(1);
});

test('a read-only field that is also nullable is neither listed nor required', async () => {
  const Id = { type: 'string', readOnly: true };
  const fields = { id: { nullable: true, allOf: [ref('Id')] }, etag: { anyOf: [{ type: 'null' }, Id] } };
  const accepts = objectOf({ ...fields, name: string }, { required: ['id', 'etag', 'name'] });
  const server = await startQuickly(
    specOf({ 'POST /tags': operation('addTag', { accepts }) }, { components: { schemas: { Id } } }),
  );
  expect(Object.keys((await server.tools()).add_tag.inputSchema.properties.body.properties)).toEqual([
    'name',
  ]);
  await server.call('add_tag', { body: { name: 'new' } });
});

test('a union that is stated twice keeps its alternatives apart', async () => {
  const api = await load(withSchemas({ ...schemas, Twice: { allOf: [ref('Payment'), schemas.Payment] } }));
  const options = alternatives({ $ref: 'Twice' }, api.schemas);
  expect(options.map(({ properties }) => Object.keys(properties))).toEqual([['card'], ['iban']]);
});

test('unions that double at each of forty levels give a bounded list', async () => {
  const levels = Array.from({ length: 40 }, (_, level) => {
    const side = (name) => ({ allOf: [needing(`${name}${level}`), ref(`S${level + 1}`)] });
    return [`S${level}`, { oneOf: [side('left'), side('right')] }];
  });
  const api = await load(withSchemas({ ...Object.fromEntries(levels), S40: objectOf({}) }));
  const options = alternatives({ $ref: 'S0' }, api.schemas);
  expect(options.length).toBeLessThan(5100);
  expect(options.at(-1).required).toBeUndefined();
});

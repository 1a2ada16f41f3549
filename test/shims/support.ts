import { startQuickly } from '../support/in-process.ts';
import { arrayOf, inQuery, integer, operation, orderSchema, specOf } from '../support/specs.ts';

export const is = (field, op, value) => ({ field, op, value });

/** A server whose `list_orders` gives `rows` in one reply. The spec says nothing of a row unless given `schema`. */
export function startWithRows(rows, { schema = { type: 'object' }, ...settings } = {}) {
  const spec = specOf({ 'GET /orders': operation('listOrders', { returns: arrayOf(schema) }) });
  return startQuickly(spec, { api: () => rows, ...settings });
}

export const pagedSpec = () =>
  specOf({
    'GET /orders': operation('listOrders', {
      parameters: [inQuery('page', { ...integer, minimum: 1 }), inQuery('region')],
      returns: arrayOf(orderSchema),
    }),
  });

export function pageOf(rows, { query }, size = 25) {
  const start = (Number(query.page ?? 1) - 1) * size;
  return rows.slice(start, start + size);
}

/** Every result of a list, from following its cursors to the end. */
export async function follow(server, args, tool = 'list_orders', betweenCalls = () => {}) {
  const results = [await server.call(tool, args)];
  while (results.at(-1).next_cursor) {
    if (results.length > 400) throw new Error('The cursors do not end.');
    betweenCalls(results);
    results.push(await server.call(tool, { ...args, cursor: results.at(-1).next_cursor }));
  }
  return results;
}

export const idsOf = (...results) => results.flatMap(({ items }) => items.map(({ id }) => id));

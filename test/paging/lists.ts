// One list operation, `list_orders`, and pages of its rows.
import { startQuickly } from '../support/in-process.ts';
import { arrayOf, inQuery, integer, operation, orderSchema, orders, specOf } from '../support/specs.ts';

export const DATA = orders(137);
export const WHOLE = { count: 137, 'sum:id': 9453, complete: true };
export const ROWS = arrayOf(orderSchema);

export const byLimit = [inQuery('limit', integer)];
export const byPage = [inQuery('page', integer), inQuery('per_page', integer)];
export const byOffset = [inQuery('offset', integer), ...byLimit];

export function listing(parameters = [], returns = ROWS, path = '/orders', more = {}) {
  return specOf({ [`GET ${path}`]: operation('listOrders', { parameters, returns, ...more }) });
}

/** No page has more than 40 rows, which the spec never says. */
export const sliceOf = (start, size = 25, rows = DATA) => rows.slice(start, start + Math.min(size, 40));
export const pageOf = (page, size = 25, rows = DATA) => sliceOf((page - 1) * Math.min(size, 40), size, rows);

export async function totalsOf(spec, settings) {
  const server = await startQuickly(spec, settings);
  const { groups, complete, stopped } = await server.call('list_orders_aggregate', { metrics: ['sum:id'] });
  return { count: 0, ...groups[0], complete, stopped };
}

// A small API for timing calls.
import {
  arrayOf,
  inPath,
  inQuery,
  integer,
  number,
  objectOf,
  operation,
  specOf,
  string,
} from '../../test/support/specs.ts';
import { forkApi, sendJson, serveParent } from './forked-api.mjs';
import { scratchFile } from './scratch.mjs';

const PAGE_SIZE = 100;

const order = (id) => ({
  id,
  customer: `Customer ${id % 97}`,
  status: ['new', 'paid', 'sent'][id % 3],
  total: (id % 400) + 0.25,
});

function replyTo({ pathname, searchParams }) {
  const [, count] = /^\/shops\/(\d+)\/orders$/.exec(pathname) ?? [];
  if (count === undefined) return order(Number(pathname.split('/').at(-1)) || 1);
  const start = (Math.max(Number(searchParams.get('page')), 1) - 1) * PAGE_SIZE;
  const length = Math.max(Math.min(PAGE_SIZE, count - start), 0);
  return Array.from({ length }, (_, index) => order(start + index + 1));
}

/** Shop number N has N orders. Any other path gives one order. */
export const startShop = () => forkApi(import.meta.filename);

export function writeShopSpec() {
  const schema = objectOf({ id: integer, customer: string, status: string, total: number });
  // The peers were measured on a spec that leaves `required` out.
  const page = inQuery('page', { ...integer, minimum: 1 }, { required: undefined });
  const spec = specOf({
    'GET /orders/{id}': operation('getOrder', { parameters: [inPath('id', integer)], returns: schema }),
    'GET /shops/{shop}/orders': operation('listOrders', {
      parameters: [inPath('shop', integer), page],
      returns: arrayOf(schema),
    }),
  });
  return scratchFile('shop.json', spec);
}

if (import.meta.main) {
  serveParent((request, response) => {
    sendJson(response, JSON.stringify(replyTo(new URL(request.url, 'http://localhost'))));
  });
}

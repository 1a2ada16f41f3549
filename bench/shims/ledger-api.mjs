// An API for timing the shims, in a process of its own. Pages are kept as bytes, so that it is not the bottleneck.
import { forkApi, sendJson, serveParent } from '../support/forked-api.mjs';

const REGIONS = ['north', 'south', 'east', 'west', 'centre'];
export const ITEM_DELAY_MS = 20;

export function payment(id) {
  const scattered = (id * 7919) % 100_003;
  return {
    id,
    region: REGIONS[id % REGIONS.length],
    payer: `Payer ${scattered % 5000}`,
    amount: scattered / 100,
    paid_at: new Date(Date.UTC(2025, 0, 1) + scattered * 600_000).toISOString(),
  };
}

export const startLedger = () => forkApi(import.meta.filename);

/** `/books/ROWS/SIZE/payments` and `/books/ROWS/SIZE/receipts` hold ROWS rows in pages of SIZE. Receipts are ids. */
function replyTo({ pathname, searchParams }) {
  const [, , rows, size, kind, id] = pathname.split('/');
  if (id) return payment(Number(id));
  const start = (Math.max(Number(searchParams.get('page')), 1) - 1) * size;
  const ids = Array.from(
    { length: Math.max(Math.min(size, rows - start), 0) },
    (_, index) => start + index + 1,
  );
  return kind === 'receipts' ? ids : ids.map(payment);
}

if (import.meta.main) {
  const replies = new Map();
  serveParent((request, response) => {
    const body =
      replies.get(request.url) ??
      Buffer.from(JSON.stringify(replyTo(new URL(request.url, 'http://localhost'))));
    replies.set(request.url, body);
    const send = () => sendJson(response, body);
    if (request.url.includes('/receipts/')) setTimeout(send, ITEM_DELAY_MS);
    else send();
  });
}

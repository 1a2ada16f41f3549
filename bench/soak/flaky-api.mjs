import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const ORDER_COUNT = 60;
const PAGE_SIZE = 25;
const orders = Array.from({ length: ORDER_COUNT }, (_, index) => ({ id: index + 1, total: index + 0.5 }));

/** How many requests in a thousand meet each fault. */
const FAULTS = { busy: 10, error: 10, reset: 10, resetInBody: 5, hang: 1 };
const FAULT_SLOTS = Object.entries(FAULTS).flatMap(([fault, count]) => Array(count).fill(fault));

/** An API on loopback that sometimes answers 429 or 500, resets or hangs, and counts each write it applies. */
export async function startFlakyApi() {
  const timesWritten = new Map();
  const faultsMet = Object.fromEntries(Object.keys(FAULTS).map((fault) => [fault, 0]));
  let seed = 8;

  async function apply(request) {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (request.method === 'POST') {
      const { serial } = await json(request);
      timesWritten.set(serial, (timesWritten.get(serial) ?? 0) + 1);
      return { serial };
    }
    if (pathname !== '/orders') return { id: Number(pathname.split('/')[2]) };
    const page = Number(searchParams.get('page') ?? 1);
    return orders.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  }

  const server = createServer(async (request, response) => {
    seed = (seed * 16_807) % 2_147_483_647;
    const fault = FAULT_SLOTS[seed % 1000];
    if (fault) faultsMet[fault]++;
    if (fault === 'busy') return response.writeHead(429, { 'retry-after': '0' }).end();
    // The other faults strike after the work is done, which is when a retry would repeat a write.
    const body = JSON.stringify(await apply(request));
    if (fault === 'hang') return;
    if (fault === 'reset') return request.socket.resetAndDestroy();
    response.writeHead(fault === 'error' ? 500 : 200, {
      'content-type': 'application/json',
      'content-length': body.length,
    });
    if (fault === 'resetInBody') response.write(body.slice(0, 1), () => request.socket.destroy());
    else response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, timesWritten, faultsMet, close };
}

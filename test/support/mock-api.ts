import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

class Answer {
  constructor(body, status, headers) {
    Object.assign(this, { body, status, headers });
  }
}

/** A reply of any media type. */
export function answer(body, { type, status = 200, headers = {} } = {}) {
  return new Answer(body, status, type ? { 'content-type': type, ...headers } : headers);
}

export function jsonAnswer(value, { status = 200, headers = {} } = {}) {
  return answer(JSON.stringify(value), { type: 'application/json', status, headers });
}

export const redirect = (location, status = 302) => answer('', { status, headers: { location } });

/** What a handler returns when it writes to the response itself. */
export const WRITTEN = Symbol('written');

/** A real HTTP server on loopback that records its requests. `handle` returns JSON, an `answer`, or `WRITTEN`. */
export async function listenMockApi(handle = () => ({ ok: true })) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const bytes = Buffer.concat(await incoming.toArray().catch(() => []));
    const url = new URL(incoming.url, `http://${incoming.headers.host}`);
    const request = {
      method: incoming.method,
      target: incoming.url,
      origin: url.origin,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      headers: incoming.headers,
      bytes,
      text: bytes.toString(),
    };
    requests.push(request);
    const given = await handle(request, response);
    if (given === WRITTEN) return;
    const { status, headers, body } = given instanceof Answer ? given : jsonAnswer(given);
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** The same, closed when the test ends. */
export async function mockApi(handle) {
  const api = await listenMockApi(handle);
  onTestFinished(api.close);
  return api;
}

/** Wraps a handler as `handle`, and keeps in `most` how many of its calls were ever open at once. */
export function inFlightGauge(handle) {
  let open = 0;
  const gauge = {
    most: 0,
    async handle(...given) {
      gauge.most = Math.max(gauge.most, ++open);
      try {
        return await handle(...given);
      } finally {
        open--;
      }
    },
  };
  return gauge;
}

/**
 * For `count` requests that get no reply. A handler returns `hold(response)`. `arrived` settles when all are
 * there, and `hungUp()` when the server has closed them.
 */
export function heldRequests(count) {
  const closings = [];
  const full = Promise.withResolvers();
  return {
    hold(response) {
      closings.push(once(response, 'close'));
      if (closings.length === count) full.resolve();
      return WRITTEN;
    },
    arrived: full.promise,
    hungUp: () => Promise.all(closings),
  };
}

/** Run options under which only a cancellation closes a held request before the test times out. */
export const NO_TIMEOUTS = ['--timeout', '600', '--max-seconds', '600'];

import { expect, test } from 'vitest';
import { startInProcess } from '../support/in-process.ts';
import { jsonAnswer } from '../support/mock-api.ts';
import { operation, specOf } from '../support/specs.ts';

test('hooks shape and sign a request, renew once after a 401, and see the reply', async () => {
  const extensions = {
    beforeRequest(request) {
      request.url.searchParams.set('from', request.operation);
    },
    authenticate(request, { renew }) {
      request.headers['X-Signature'] = `${renew ? 'fresh' : 'stale'}-signature-${request.url.search.length}`;
    },
    afterReply(reply) {
      reply.bytes = Buffer.from(reply.bytes.toString().replace('seen', 'heard'));
    },
  };
  const api = ({ headers }) =>
    headers['x-signature'].startsWith('fresh')
      ? { seen: headers['x-signature'] }
      : jsonAnswer({}, { status: 401 });
  const server = await startInProcess(specOf({ 'GET /stock': operation('getStock') }), { extensions, api });
  expect(await server.call('get_stock')).toEqual({ heard: '[redacted]' });
  expect(server.requests.map(({ headers }) => headers['x-signature'])).toEqual([
    'stale-signature-15',
    'fresh-signature-15',
  ]);
});

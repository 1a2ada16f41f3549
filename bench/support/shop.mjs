// A small API for timing calls. It runs in a process of its own, so that the client doesn't wait on it.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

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
export async function startShop() {
  const child = fork(import.meta.filename, { execArgv: [] });
  const [port] = await once(child, 'message');
  return { url: `http://127.0.0.1:${port}`, stop: () => child.kill() };
}

export function writeShopSpec(folder) {
  const integer = { type: 'integer' };
  const text = { type: 'string' };
  const schema = {
    type: 'object',
    properties: { id: integer, customer: text, status: text, total: { type: 'number' } },
  };
  const inPath = (name) => ({ name, in: 'path', required: true, schema: integer });
  const get = (operationId, parameters, reply) => {
    const responses = { 200: { description: 'Success', content: { 'application/json': { schema: reply } } } };
    return { get: { operationId, parameters, responses } };
  };
  const page = { name: 'page', in: 'query', schema: { ...integer, minimum: 1 } };
  const paths = {
    '/orders/{id}': get('getOrder', [inPath('id')], schema),
    '/shops/{shop}/orders': get('listOrders', [inPath('shop'), page], { type: 'array', items: schema }),
  };
  const file = join(folder, 'shop.json');
  writeFileSync(file, JSON.stringify({ openapi: '3.0.3', info: { title: 'Shop', version: '1' }, paths }));
  return file;
}

if (import.meta.main) {
  const server = createServer((request, response) => {
    const body = JSON.stringify(replyTo(new URL(request.url, 'http://localhost')));
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': body.length }).end(body);
  });
  server.listen(0, '127.0.0.1', () => process.send(server.address().port));
  process.on('disconnect', () => process.exit());
}

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { follow, idsOf } from '../shims/support.ts';
import { connectHttp, host } from '../support/hosted.ts';
import { mockApi } from '../support/mock-api.ts';
import { serverCommand } from '../support/server.ts';
import {
  arrayOf,
  inQuery,
  integer,
  objectOf,
  operation,
  orderSchema,
  orders,
  specOf,
} from '../support/specs.ts';
import { ROOT, workspace } from '../support/workspace.ts';
import { condaProgram, freePort, startProgram } from './support/programs.ts';

const data = orders(130);
const shop = specOf({
  'GET /orders': operation('listOrders', {
    parameters: [inQuery('page', integer)],
    returns: arrayOf(orderSchema),
  }),
  'POST /orders': operation('createOrder', { accepts: objectOf({ serial: integer }) }),
});

/** Run as root, this build of nginx wants a group named `nobody`, which Debian calls `nogroup`. */
function userDirective() {
  if (process.getuid() !== 0) return '';
  const group = execFileSync('id', ['-gn', 'nobody'], { encoding: 'utf8' }).trim();
  return `user nobody ${group};`;
}

/** nginx with the config that the manual gives, on free ports. */
async function startNginx(replicas) {
  const nginx = condaProgram('nginx', '1.31');
  const port = await freePort();
  const site = readFileSync(join(ROOT, 'docs/deploy/nginx.conf'), 'utf8')
    .replace(/127\.0\.0\.1:300([12]);/g, (_, number) => `${new URL(replicas[number - 1].url).host};`)
    .replace(':8080;', `:${port};`);
  const space = workspace();
  const tempPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const main = `${userDirective()} daemon off; pid nginx.pid; error_log stderr; events {} http { access_log off; ${tempPaths.join(' ')}\n${site} }`;
  const args = ['-p', space.dir, '-e', 'stderr', '-c', space.write('nginx.conf', main)];
  onTestFinished(await startProgram(nginx, args, `http://127.0.0.1:${port}/healthz`));
  return `http://127.0.0.1:${port}/mcp`;
}

async function startCluster() {
  const upstream = await mockApi(async ({ method, query: { page = 1 }, text }) => {
    await sleep(20);
    return method === 'POST' ? JSON.parse(text) : data.slice((page - 1) * 25, page * 25);
  });
  const { args } = await serverCommand(shop, { through: 'generate' });
  const command = [...args, '--base-url', upstream.url];
  const replicas = [await host(command), await host(command)];
  return { replicas, requests: upstream.requests, url: await startNginx(replicas) };
}

const callsServedBy = (replica) => replica.log().match(/"event":"call"/g)?.length ?? 0;

test("two replicas serve one client's cursor in turn", async () => {
  const { url, replicas } = await startCluster();
  const client = await connectHttp(url);
  const results = await follow(client, { select: ['id'], limit: 17 });
  expect(idsOf(...results)).toEqual(data.map(({ id }) => id));
  await vi.waitFor(() => expect(Math.min(...replicas.map(callsServedBy))).toBeGreaterThanOrEqual(3));
});

test('stopping one replica under load loses no call and repeats none', async () => {
  const { url, replicas, requests } = await startCluster();
  const clients = await Promise.all(Array.from({ length: 16 }, () => connectHttp(url)));
  const total = 2000;
  let sent = 0;
  await Promise.all(
    clients.map(async (client) => {
      while (sent < total) {
        const serial = ++sent;
        if (serial === total / 4) replicas[0].child.kill('SIGTERM');
        expect(await client.call('create_order', { body: { serial } })).toEqual({ serial });
      }
    }),
  );
  expect(await replicas[0].exited).toEqual([0, null]);
  expect(callsServedBy(replicas[0])).toBeGreaterThan(100);
  expect([requests.length, new Set(requests.map(({ text }) => text)).size]).toEqual([total, total]);
});

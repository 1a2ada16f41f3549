import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { toolCaller } from './server.ts';

/** A real MCP client over Streamable HTTP. */
export async function connectHttp(url, headers = {}) {
  const client = new Client({ name: 'shimwright-tests', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  return toolCaller(client);
}

/** One bare POST, for what a well-behaved client would not send. */
export async function post(url, { headers = {}, message = { method: 'ping' }, body, method = 'POST' } = {}) {
  const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const request = httpRequest(url, { method, headers: { ...usual, ...headers } });
  request.end(
    method === 'POST' ? (body ?? JSON.stringify({ jsonrpc: '2.0', id: 1, ...message })) : undefined,
  );
  const [response] = await once(request, 'response');
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

/** Starts `node ...args` as an HTTP server on a free port. */
export async function host(args, env = {}) {
  const child = spawn(process.execPath, [...args, '--transport', 'http', '--port', '0'], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => child.kill('SIGKILL'));
  const exited = once(child, 'close');
  let log = '';
  const url = await new Promise((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      if (log.length < 2 ** 20) log += chunk;
      const listening = /"event":"listening","url":"([^"]+)"/.exec(chunk);
      if (listening) resolve(listening[1]);
    });
    exited.then(([status]) => reject(new Error(`exit ${status}: ${log}`)));
  });
  return { url, child, exited, log: () => log };
}

// A mock API in a process of its own, so that the client being timed doesn't wait on it.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';

/** Runs a file that calls `serveParent`. */
export async function forkApi(file) {
  const child = fork(file, { execArgv: [] });
  const [port] = await once(child, 'message');
  return { url: `http://127.0.0.1:${port}`, stop: () => child.kill() };
}

/** Serves on loopback until the parent process ends. */
export function serveParent(handle) {
  const server = createServer(handle);
  server.listen(0, '127.0.0.1', () => process.send(server.address().port));
  process.on('disconnect', () => process.exit());
}

/** `body` is JSON already, as bytes or ASCII text. */
export function sendJson(response, body) {
  response.writeHead(200, { 'content-type': 'application/json', 'content-length': body.length }).end(body);
}

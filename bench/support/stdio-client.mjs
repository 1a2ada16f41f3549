import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { megabytesOf, REPORT_MEMORY } from './measure.mjs';

/** The least that an MCP client can do, so that a benchmark times the server and not the client. */
export async function openServer(args, { env, measureMemory = false } = {}) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, measureMemory ? [...REPORT_MEMORY, ...args] : args, {
    env: { ...process.env, ...env },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const [log, memory, exited] = [text(child.stderr), text(child.stdio[3]), once(child, 'exit')];
  const waiting = new Map();
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message = JSON.parse(line);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  });
  exited.then(async () => {
    const error = { message: `The server ended: ${(await log).slice(-400)}` };
    for (const settle of waiting.values()) settle({ error });
  });

  let lastId = 0;
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const request = (method, params) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result),
      );
      send({ id: lastId, method, params });
    });

  const clientInfo = { name: 'benchmark', version: '1' };
  await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  const { tools } = await request('tools/list', {});

  return {
    tools,
    /** Milliseconds since the process was spawned. */
    elapsed: () => performance.now() - startedAt,
    /** All the text of a result. A failed call is an error, so that it is never timed. */
    async call(name, toolArguments) {
      const { content, isError } = await request('tools/call', { name, arguments: toolArguments });
      const resultText = content.map((block) => block.text ?? '').join('\n');
      if (isError) throw new Error(`${name} failed: ${resultText.slice(0, 400)}`);
      return resultText;
    },
    /** Gives the peak memory in MB, if that was asked for. */
    async close() {
      child.stdin.end();
      if (!measureMemory) child.kill();
      await exited;
      return megabytesOf(await memory);
    },
  };
}

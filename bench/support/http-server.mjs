import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
  'mcp-protocol-version': '2025-06-18',
};

/** Starts `node ...args` over HTTP on a free port, with the least client that can call it. */
export async function hostServer(args) {
  const child = spawn(process.execPath, [...args, '--transport', 'http', '--port', '0'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const [firstLine] = await once(createInterface({ input: child.stderr }), 'line');
  const { url } = JSON.parse(firstLine);
  const agent = new Agent({ keepAlive: true });

  /** A result's first text and whether it is an error. A fault of transport or protocol is thrown. */
  async function attempt(name, toolArguments) {
    const message = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name, arguments: toolArguments },
    };
    const posted = request(url, { method: 'POST', agent, headers: HEADERS }).end(JSON.stringify(message));
    const [response] = await once(posted, 'response');
    const body = await text(response);
    const { result, error } = JSON.parse(/^data: (.+)$/m.exec(body)?.[1] ?? body);
    if (error) throw new Error(error.message);
    return { text: result.content[0].text, isError: Boolean(result.isError) };
  }

  return {
    url,
    pid: child.pid,
    attempt,
    async call(name, toolArguments) {
      const result = await attempt(name, toolArguments);
      if (result.isError) throw new Error(`${name} failed: ${result.text}`);
      return result.text;
    },
    /** Gives the exit status. */
    async close() {
      agent.destroy();
      child.kill();
      return (await exited)[0];
    },
  };
}

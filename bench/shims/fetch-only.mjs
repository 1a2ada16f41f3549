// The floor for a scan: fetch and parse the pages, with the server's HTTP client and concurrency, and do nothing else.
import { once } from 'node:events';
import { Agent, get } from 'node:http';

const CONCURRENCY = 8;
const agent = new Agent({ keepAlive: true });
let page = 0;
let rows = 0;

async function work() {
  for (;;) {
    const [response] = await once(get(`${process.argv[2]}?page=${++page}`, { agent }), 'response');
    const chunks = [];
    await once(
      response.on('data', (chunk) => chunks.push(chunk)),
      'end',
    );
    const { length } = JSON.parse(Buffer.concat(chunks).toString());
    if (length === 0) return;
    rows += length;
  }
}

const startedAt = performance.now();
await Promise.all(Array.from({ length: CONCURRENCY }, work));
console.log(JSON.stringify({ rows, ms: performance.now() - startedAt }));
agent.destroy();

// The floor for a scan: fetch and parse the pages, as many at once as the server does, and do nothing else.
import { Pool } from 'undici';

const CONCURRENCY = 8;
const { origin, pathname } = new URL(process.argv[2]);
const pool = new Pool(origin);
let page = 0;
let rows = 0;

async function work() {
  for (;;) {
    const { body } = await pool.request({ method: 'GET', path: `${pathname}?page=${++page}` });
    const { length } = JSON.parse(await body.text());
    if (length === 0) return;
    rows += length;
  }
}

const startedAt = performance.now();
await Promise.all(Array.from({ length: CONCURRENCY }, work));
console.log(JSON.stringify({ rows, ms: performance.now() - startedAt }));
await pool.close();

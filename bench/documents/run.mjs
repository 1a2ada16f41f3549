// Times each kind of reply through a real server, at a usual size and at ten times that.
// Usage: npm run bench:documents [-- name...]
import { strToU8, zipSync } from 'fflate';
import { longPdf, longWordFile, longWorkbook } from '../../test/documents/make-files.ts';
import { download } from '../../test/documents/serve-files.ts';
import { times } from '../../test/support/counting.ts';
import { answer, listenMockApi } from '../../test/support/mock-api.ts';
import { specOf } from '../../test/support/specs.ts';
import { median, timed } from '../support/measure.mjs';
import { CLI } from '../support/paths.mjs';
import { figure, printHeader, printRow } from '../support/report.mjs';
import { scratchFile } from '../support/scratch.mjs';
import { chosenSections } from '../support/sections.mjs';
import { openServer } from '../support/stdio-client.mjs';

const ROUNDS = 3;

const record = (id) => ({ id, site: `Site ${id % 7}`, day: '2026-03-01', cost: id / 4 });
const lines = (count, make) => times(count, make).join('\n');
const xmlOf = (id) =>
  Object.entries(record(id))
    .map(([key, value]) => `<${key}>${value}</${key}>`)
    .join('');

/** Each has its usual size, its label, and a function that makes it in any size. */
const KINDS = {
  pdf: [50, 'application/pdf', longPdf],
  word: [2000, 'application/octet-stream', longWordFile],
  excel: [10_000, 'application/octet-stream', longWorkbook],
  html: [
    3000,
    'text/html',
    (count) => lines(count, (n) => `<h2>Part ${n}</h2><p>Some <b>words</b> on crates.</p>`),
  ],
  'html table': [
    3000,
    'text/html',
    (count) => `<table>${lines(count, (n) => `<tr><td>${n}<td>Site<td>4`)}</table>`,
  ],
  xml: [10_000, 'text/xml', (count) => `<rows>${lines(count, (id) => `<row>${xmlOf(id)}</row>`)}</rows>`],
  csv: [
    20_000,
    'text/csv',
    (count) => `id,site,day,cost\n${lines(count, (id) => Object.values(record(id)).join())}`,
  ],
  ndjson: [20_000, 'application/x-ndjson', (count) => lines(count, (id) => JSON.stringify(record(id)))],
  json: [20_000, 'application/json', (count) => JSON.stringify({ count, rows: times(count, record) })],
  text: [50_000, 'text/plain', (count) => lines(count, (n) => `Line ${n} of the log`)],
  zip: [
    2000,
    'application/zip',
    (count) => zipSync(Object.fromEntries(times(count, (n) => [`${n}.txt`, strToU8('x')]))),
  ],
};

const chosen = chosenSections(Object.keys(KINDS));
let current;
const api = await listenMockApi(() => current);
const spec = scratchFile('spec.json', specOf({ 'GET /file': download }));

async function timeCall(server, args = {}) {
  const { ms, result: text } = await timed(() => server.call('get_file', args));
  if (/damaged|no text/.test(text)) throw new Error(`The file was not read: ${text.slice(0, 300)}`);
  return { ms, cursor: text.match(/cursor"?: ?"([\w-]+)"/)?.[1] };
}

/** Each round has a file of its own, so that no conversion is answered from the cache. */
async function measure(server, count, type, make) {
  const [first, next] = [[], []];
  let bytes;
  for (let round = 0; round < ROUNDS; round++) {
    bytes = Buffer.from(make(count + round));
    current = answer(bytes, { type });
    const { ms, cursor } = await timeCall(server);
    if (!cursor) throw new Error(`The ${type} reply has no cursor, so there is no next part to time.`);
    first.push(ms);
    next.push((await timeCall(server, { cursor })).ms);
  }
  return { size: figure(bytes.length / 1e6, 'MB'), first: median(first), next: median(next) };
}

printHeader(['Reply', 'Size', 'First part', '10× size', 'First part', 'Growth', 'Next part', 'Peak memory']);
for (const name of chosen) {
  const [count, type, make] = KINDS[name];
  const server = await openServer([CLI, 'serve', spec, '--base-url', api.url], { measureMemory: true });
  const usual = await measure(server, count, type, make);
  const large = await measure(server, count * 10, type, make);
  const timings = [usual, large].flatMap(({ size, first }) => [size, figure(first, 'ms')]);
  const memory = figure(await server.close(), 'MB');
  printRow([name, ...timings, `${figure(large.first / usual.first)}×`, figure(large.next, 'ms'), memory]);
}
api.close();

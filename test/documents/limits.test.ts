import { randomBytes } from 'node:crypto';
import { constants, deflateRawSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { convert } from '../../src/runtime/documents/converters/registry.ts';
import * as pool from '../../src/runtime/documents/workers/pool.ts';
import { times } from '../support/counting.ts';
import { startInProcess } from '../support/in-process.ts';
import { answer } from '../support/mock-api.ts';
import { startServer } from '../support/server.ts';
import { inPath, specOf } from '../support/specs.ts';
import { fixture, longPdf, pdfOf, repeatingWorkbook, workbookOf } from './make-files.ts';
import { download, partsOf } from './serve-files.ts';

const WORD = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
const MIB = 2 ** 20;

const spec = specOf({
  'GET /{name}': { ...download, parameters: [inPath('name')] },
  'POST /{name}': { ...download, operationId: 'printFile', parameters: [inPath('name')] },
});

function serve(files, run = []) {
  const all = {
    small: answer('ready', { type: 'text/plain' }),
    audit: answer(fixture('audit.pdf')),
    ...files,
  };
  return startServer(spec, { api: ({ path }) => all[path.slice(1)], run });
}

/** Deflated `text`, over and over, at no cost to make. */
function repeatedDeflate(text, count) {
  const block = deflateRawSync(text, { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([
    Buffer.from([0x78, 0x9c]),
    ...times(count, () => block),
    Buffer.from([3, 0, 0, 0, 0, 0]),
  ]);
}

/** Converting it takes minutes, and little memory. */
function slowPdf() {
  return pdfOf(times(300, () => repeatedDeflate('q Q '.repeat(25_000), 100)));
}

test('a slow conversion ends at the time limit, while other calls go on', async () => {
  const server = await serve({ slow: answer(slowPdf()) }, ['--max-seconds', '3']);
  const slow = server.failure('get_file', { name: 'slow' });
  const first = await Promise.race([slow, server.call('get_file', { name: 'small' })]);
  expect(first.text).toBe('ready');
  expect(await slow).toContain('--max-seconds');
});

test('cancelled conversions give up their threads and their places in the queue', async () => {
  const server = await serve({ slow: answer(slowPdf()) }, ['--max-seconds', '600']);
  const cancel = new AbortController();
  const startSlow = () => {
    const params = { name: 'get_file', arguments: { name: 'slow' } };
    return server.client.callTool(params, undefined, { signal: cancel.signal }).catch(() => 'cancelled');
  };
  const slow = [startSlow()];
  expect(await server.call('get_file', { name: 'audit', pages: '1' })).toHaveProperty('text');

  // Twice as many as there are threads, so that the next file has to wait for both kinds.
  slow.push(...times(7, startSlow));
  await vi.waitUntil(() => server.requests.length === 9, 20_000);
  expect((await server.call('get_file', { name: 'small' })).text).toBe('ready');
  const waiting = server.call('get_file', { name: 'audit', pages: '2' });
  cancel.abort();
  expect(await Promise.all(slow)).toEqual(times(8, () => 'cancelled'));
  expect((await waiting).text).toContain('Next steps');
});

test('a file that expands too far or takes too much memory is refused, and the server goes on', async () => {
  const statingSize = (part, size) => {
    const zip = Buffer.from(zipSync({ 'word/document.xml': part }));
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24);
    return answer(zip, { type: WORD });
  };
  const gzipped = gzipSync(Buffer.alloc(MIB));
  const server = await serve({
    word: statingSize(randomBytes(300_000), 257 * MIB),
    understated: statingSize(Buffer.alloc(MIB, 'a'), 100),
    gzip: answer(Buffer.concat(times(257, () => gzipped))),
    huge: answer(repeatingWorkbook(1_000_000, 16_000)),
    endless: answer(repeatingWorkbook(1e9, 1)),
    distant: answer(workbookOf('<row r="999999999"><c r="A999999999"><v>1</v></c></row>')),
  });

  expect(await server.failure('get_file', { name: 'word' })).toContain('256 MiB');
  expect(await server.failure('get_file', { name: 'gzip' })).toContain('256 MiB');
  expect((await server.call('get_file', { name: 'understated' })).notes[0]).toContain('damaged');
  expect((await server.call('print_file', { name: 'word' })).notes[0]).toMatch(/succeeded.*256 MiB/);
  expect(await server.failure('get_file', { name: 'endless' })).toContain('5,000,000 rows');
  expect(await server.failure('get_file', { name: 'distant' })).toContain('5,000,000 rows');
  expect(await server.failure('get_file', { name: 'huge' })).toContain('1024 MiB of memory');
  expect((await server.call('get_file', { name: 'audit' })).text).toContain('Warehouse audit');
});

test('a conversion is kept for its own caller only', async () => {
  // The worker exists only in a bundle, so its jobs run here, where they can be counted.
  const conversions = vi.spyOn(pool, 'runInWorker').mockImplementation(async (job) => {
    return { json: JSON.stringify(await convert(new Uint8Array(job.input), job.options)) };
  });
  onTestFinished(() => conversions.mockRestore());
  const connect = (id, file) => {
    const settings = { api: () => answer(file), caller: { id, effects: ['read'] } };
    return startInProcess(spec, { ...settings, run: ['--max-result-chars', '2000'] });
  };
  const name = 'report';

  const parts = await partsOf(await connect('first', longPdf(3, 'salaries')), 'get_file', { name });
  expect(parts.length).toBeGreaterThan(1);
  expect(conversions).toHaveBeenCalledTimes(1);

  await (await connect('second', longPdf(3, 'salaries'))).call('get_file', { name });
  expect(conversions).toHaveBeenCalledTimes(2);

  const other = await connect('third', longPdf(3, 'holidays'));
  expect(await other.failure('get_file', { name, cursor: parts[0].next_cursor })).toContain('changed');
});

import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import { answer, mockApi } from '../support/mock-api.ts';
import { startServer } from '../support/server.ts';
import { arrayOf, integer, objectOf, operation, specOf, string } from '../support/specs.ts';
import { fixture, longPdf } from './make-files.ts';
import { partsOf } from './serve-files.ts';

const byte = { type: 'string', format: 'byte' };
const base64 = (content) => Buffer.from(content).toString('base64');
const itemSpec = (properties) =>
  specOf({ 'GET /item': operation('getItem', { returns: objectOf(properties) }) });

test('a PDF in base64 becomes text under another key, and reads on by cursor', async () => {
  let item = { id: 1, scan: base64(fixture('audit.pdf')).replace(/.{76}/g, '$&\r\n') };
  const server = await startServer(itemSpec({ id: integer }), { api: () => item });
  const read = await server.call('get_item');
  expect(Object.keys(read)).toEqual(['id', 'scan_document']);
  expect(read.scan_document).toMatchObject({
    media_type: 'application/pdf',
    text: expect.stringContaining('Łódź'),
  });
  expect(await server.call('get_item', { select: ['scan'] })).toEqual({ scan_document: read.scan_document });
  expect(await server.call('get_item', { select: ['scan_document.pages'] })).toEqual({
    'scan_document.pages': 3,
  });
  expect(await server.call('get_item', { select: ['id'] })).toEqual({ id: 1 });
  expect((await server.call('get_item', { find: 'forklift' })).matches).toMatchObject([{ page: 2 }]);

  item = { id: 2, files: [{ data: `data:application/pdf;base64,${base64(longPdf(50))}` }] };
  const start = (await server.call('get_item')).files[0].data_document;
  const rest = await partsOf(server, 'get_item', { cursor: start.next_cursor });
  const text = [start, ...rest].map((part) => part.text).join('');
  expect(text.match(/^Line \d+ of page \d+ counts the crates\.$/gm)).toHaveLength(1500);
});

test('declared base64 is decoded, but tokens and digests are left alone', async () => {
  const item = {
    note: base64('Grüße'),
    next_page_token: base64('page 2'),
    crc: 'AP+A/g==',
    readme: { encoding: 'base64', content: base64('# Hi') },
    word: 'SGVsbG8=',
  };
  const server = await startQuickly(itemSpec({ note: byte, next_page_token: byte, crc: byte }), {
    api: () => item,
  });
  const { note, readme, ...untouched } = item;
  expect(await server.call('get_item')).toEqual({
    ...untouched,
    note_document: { media_type: 'text/plain', bytes: 7, text: 'Grüße' },
    readme: { encoding: 'base64', content_document: { media_type: 'text/plain', bytes: 4, text: '# Hi' } },
  });
  expect(await server.call('get_item', { read_as: 'raw' })).toEqual(item);
});

test("read_file follows an item's own file links, on the API's origin only", async () => {
  const elsewhere = await mockApi();
  const api = ({ path, origin }) => {
    if (path !== '/item')
      return answer(path === '/f/2' ? 'site;units\nA;1,5\nA;2\n' : `File ${path}`, { type: 'text/plain' });
    const assets = [
      { name: 'a.txt', download_url: `${origin}/f/1` },
      { name: 'b.csv', download_url: '/f/2' },
      { name: 'c.txt', download_url: `${elsewhere.url}/f/3` },
    ];
    const message = { contentType: 'text', content: `${origin}/admin` };
    return { assets, message, website: `${origin}/admin`, profile_url: `${origin}/admin` };
  };
  const spec = itemSpec({
    id: integer,
    website: string,
    assets: arrayOf(objectOf({ name: string, download_url: string })),
  });
  const server = await startQuickly(spec, { api, run: ['--header', 'X-Key: not-for-strangers'] });
  expect((await server.tools()).get_item.inputSchema.properties).toHaveProperty('read_file');

  for (const read_file of ['a.txt', 'assets.0.download_url', 'assets[0]', `${server.url}/f/1`]) {
    expect((await server.call('get_item', { read_file })).text).toBe('File /f/1');
  }
  expect(server.requests.at(-1).headers['x-key']).toBe('not-for-strangers');
  const totals = await server.call('get_item', { read_file: 'b.csv', metrics: ['sum:units'] });
  expect(totals.groups).toEqual([{ count: 2, 'sum:units': 3.5 }]);

  expect(await server.failure('get_item', { read_file: 'assets' })).toMatch(
    /several.*assets.1.download_url \(b.csv\)/,
  );
  expect(await server.failure('get_item', { read_file: 'c.txt' })).toContain('origin');
  for (const read_file of ['website', 'profile_url', 'message.content', `${server.url}/admin`]) {
    expect(await server.failure('get_item', { read_file })).toContain('not a file of this reply');
  }
  expect(elsewhere.requests).toEqual([]);
  expect(server.requests.map(({ path }) => path)).not.toContain('/admin');
});

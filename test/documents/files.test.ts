import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { createTar } from 'nanotar';
import { expect, test } from 'vitest';
import { times } from '../support/counting.ts';
import { startServer } from '../support/server.ts';
import { binary, operation } from '../support/specs.ts';
import { fixture, japanesePdf, longPdf, longWorkbook, workbookOf } from './make-files.ts';
import { partsOf, serveFiles } from './serve-files.ts';

const AUDIT_TABLE =
  '| Site | Damaged | Pallets |\n| --- | --- | --- |\n| Besançon | 2 | 140 |\n| Łódź |  | 96 |\n| 東京 | 7 | 310 |';
const WORKBOOK = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

test('documents keep their headings, tables, accents and CJK, whatever their label', async () => {
  const { read } = await serveFiles(startServer);
  for (const name of ['audit.pdf', 'audit.docx', 'audit.odt']) {
    for (const label of ['application/octet-stream', 'text/html']) {
      const { text, bytes } = await read(fixture(name), label);
      expect(bytes).toBe(fixture(name).length);
      for (const part of [
        '# Warehouse audit',
        '## Counts',
        AUDIT_TABLE,
        'aisle_9',
        '倉庫の監査は完了しました。',
      ]) {
        expect(text, name).toContain(part);
      }
    }
  }
  expect((await read(japanesePdf('請求書の合計'))).text).toBe('[Page 1]\n請求書の合計');
  expect(await read(fixture('plan.pptx'), undefined, { pages: 2 })).toMatchObject({
    pages: 2,
    text: '[Page 2]\n# Risks\n\nOne forklift',
  });

  const page = `<title>Rota</title><style>p{}</style><script>spy()</script><h2>Caf\xe9</h2><ol start=3><li>a_b<li>c</ol>
    <img src="data:image/png;base64,AAAA" alt="Map"><table><caption>Shifts</caption>
    <tr><th>Day<th>Who<th>Hours<tr><td rowspan=2>Mon<td>Al|i<td>4<tr><td colspan=2><p>closed<p>all day</table>`;
  expect((await read(Buffer.from(page, 'latin1'), 'text/html; charset=iso-8859-1')).text).toBe(
    'Rota\n\n## Café\n\n3. a_b\n4. c\n\n[Image: Map]\n\nShifts\n\n' +
      '| Day | Who | Hours |\n| --- | --- | --- |\n| Mon | Al\\|i | 4 |\n| Mon | closed<br>all day |  |',
  );
  expect((await read('<h1>Hi</h1>', 'text/html', { read_as: 'raw' })).text).toBe('<h1>Hi</h1>');
});

test('a workbook reads as tables, and a worksheet can be queried', async () => {
  const server = await serveFiles(startServer, {
    'GET /file': operation('getFile', { returns: binary, returnsType: WORKBOOK }),
  });
  expect((await server.tools()).get_file.inputSchema.properties).toHaveProperty('group_by');
  for (const name of ['stock.xlsx', 'stock.ods']) {
    const { text } = await server.read(fixture(name));
    expect(text).toContain('## Stock\n\nStock at year end\n\n| site | code |');
    expect(text).toContain('| Besançon | 007 | 2026-03-01 | 0.1 | 3 | 0.3 |');
    expect(text).toMatch(
      /## Équipes[^#]*2026-07-14T09:30:00 \| 06:45(:00)? \| 0.25 \| true \| 12 \| ab \| #DIV\/0!/,
    );
    expect((await server.call('get_file', { sheet: 'équipes' })).text).not.toContain('Besançon');

    const totals = await server.call('get_file', {
      sheet: 'Stock',
      group_by: ['site'],
      metrics: ['sum:value'],
    });
    expect(totals).toMatchObject({
      complete: true,
      notes: [expect.any(String), expect.stringContaining('total')],
    });
    expect(totals.groups).toEqual([
      { site: '東京', count: 2, 'sum:value': 70 },
      { site: 'Besançon', count: 1, 'sum:value': 0.3 },
    ]);
    expect(await server.failure('get_file', { limit: 1 })).toContain('"Stock", "Équipes"');
  }
  server.serve(longWorkbook(50));
  const query = { sheet: 'Stock', where: [{ field: 'units', op: 'eq', value: 3 }], select: ['id'], limit: 2 };
  const pages = await partsOf(server, 'get_file', query);
  expect(pages.flatMap(({ items }) => items.map(({ id }) => id))).toEqual([3, 13, 23, 33, 43]);
});

test('a long PDF is read by cursor, by range and by search, until it changes', async () => {
  const server = await serveFiles(startServer);
  server.serve(longPdf(200));
  const parts = await partsOf(server, 'get_file');
  const lines = (page) => times(30, (line) => `Line ${line} of page ${page} counts the crates.`).join('\n');
  expect(parts.map(({ text }) => text).join('')).toBe(
    times(200, (n) => `[Page ${n}]\n${lines(n)}`).join('\n\n'),
  );

  const range = await server.call('get_file', { pages: '7,199-' });
  expect([range.pages, range.text.match(/Page \d+/g)]).toEqual([200, ['Page 7', 'Page 199', 'Page 200']]);
  expect(await server.failure('get_file', { pages: '300' })).toContain('200 pages');
  expect(await server.failure('get_file', { pages: 'last' })).toContain('1-3,7');

  const found = await server.call('get_file', { find: 'CRATES. line 9 of page 150' });
  expect(found).toMatchObject({
    matched: 1,
    matches: [{ page: 150, text: expect.stringContaining('Line 9 of') }],
  });
  const everywhere = await partsOf(server, 'get_file', { find: 'Line 15 ' });
  expect(everywhere.flatMap(({ matches }) => matches.map(({ page }) => page))).toEqual(times(200, (n) => n));

  // Other bytes with the same text are the same document.
  const cursor = parts[0].next_cursor;
  expect(
    await server.read(Buffer.concat([longPdf(200), Buffer.from('%stamp\n')]), undefined, { cursor }),
  ).toHaveProperty('text', parts[1].text);
  server.serve(longPdf(30, 'barrels'));
  expect(await server.failure('get_file', { cursor })).toContain('changed');
});

test('what has no text is described, and says why', async () => {
  const server = await serveFiles(startServer);
  for (const [file, label, reason] of [
    [fixture('scan.pdf'), undefined, 'no text layer'],
    [fixture('locked.pdf'), undefined, 'password'],
    [fixture('audit.pdf').subarray(0, 500), undefined, 'damaged'],
    [fixture('stock.xlsx').subarray(0, 900), WORKBOOK, 'damaged'],
    [fixture('audit.doc'), 'application/msword', '97-2003'],
    [Buffer.from(times(5000, (n) => (n * 31) % 256)), 'text/plain', 'no text'],
  ]) {
    expect(await server.read(file, label)).toMatchObject({
      bytes: file.length,
      notes: [expect.stringContaining(reason)],
    });
    expect(await server.call('get_file')).not.toHaveProperty('text');
  }

  expect(await server.read(fixture('scan.png'))).toMatchObject({
    media_type: 'image/png',
    width: 100,
    height: 141,
  });
  expect((await server.attempt('get_file')).content).toHaveLength(1);
  const { content } = await server.attempt('get_file', { read_as: 'image' });
  expect(content[1]).toEqual({
    type: 'image',
    mimeType: 'image/png',
    data: fixture('scan.png').toString('base64'),
  });

  const zip = zipSync({ 'notes/été.txt': strToU8('hello') });
  const tar = gzipSync(createTar([{ name: 'notes/été.txt', data: 'hello' }]));
  for (const archive of [zip, tar]) {
    expect(await server.read(archive)).toMatchObject({
      files: 1,
      text: expect.stringContaining('| notes/été.txt | 5 |'),
    });
  }
  expect(await server.read(gzipSync('[{"id":1}]'), 'application/gzip')).toEqual([{ id: 1 }]);
  expect(server.log()).not.toContain('Warning');
});

test('an HTML page in place of the data is marked as such', async () => {
  const server = await serveFiles(startServer, { 'GET /file': operation('getFile') });
  const page = await server.read('<!DOCTYPE html><h1>Sign in</h1>', 'application/json');
  expect(page).toMatchObject({
    media_type: 'text/html',
    text: '# Sign in',
    notes: [expect.stringContaining('login')],
  });
});

test('a workbook that a program wrote keeps its formulas, and cells that name no place', async () => {
  const server = await serveFiles(startServer);
  const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = [
    text('units') + text('double') + text('remark'),
    '<c><v>9007199254740993</v></c><c><f>A2*2</f><v></v></c><c t="str"><f>""</f><v></v></c>',
    '<c r="B3" t="n"><f>IF(A3&lt;1,0,1)</f></c><c><f>1+1</f><v>2</v></c>',
  ];
  const workbook = workbookOf(rows.map((cells) => `<row>${cells}</row>`).join(''));
  expect((await server.read(workbook, WORKBOOK, { sheet: 'Stock', limit: 5 })).items).toEqual([
    { units: '9007199254740993', double: '=A2*2', remark: null },
    { units: null, double: '=IF(A3<1,0,1)', remark: 2 },
  ]);
});

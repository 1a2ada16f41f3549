import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/runtime/json.ts';
import { times } from '../support/counting.ts';
import { startQuickly } from '../support/in-process.ts';
import { WRITTEN } from '../support/mock-api.ts';
import { startServer } from '../support/server.ts';
import { arrayOf, boolean, inQuery, integer, objectOf, operation, specOf, string } from '../support/specs.ts';
import { serveFiles } from './serve-files.ts';

const giving = (returns, returnsType) => ({ 'GET /file': operation('getFile', { returns, returnsType }) });

test('integers beyond 2^53 become digits, and nothing else changes', async () => {
  const long = '12345678901234567890';
  expect(
    parseJson(`{"a":-${long},"b":[9007199254740991, 0.${long}],"c":"x\\\\","d":"\\": ${long}"}`),
  ).toEqual({
    a: `-${long}`,
    b: [9007199254740991, Number(`0.${long}`)],
    c: 'x\\',
    d: `": ${long}`,
  });
  const property = fc.property(fc.string(), fc.bigInt({ min: 2n ** 53n }), (text, big) => {
    expect(parseJson(`[${JSON.stringify(`${text} ${big}`)},${big}]`)).toEqual([
      `${text} ${big}`,
      String(big),
    ]);
  });
  await fc.assert(property, { seed: 5 });
});

test('JSON is JSON under any label and encoding, and broken JSON says so', async () => {
  const { read } = await serveFiles(startQuickly, giving(objectOf({ name: string })));
  const json = '{"name":"Zoë"}';
  for (const [body, label] of [
    [json, 'text/html'],
    [`\uFEFF${json}`, 'application/json'],
    [Buffer.from(json, 'latin1'), 'application/json; charset=ISO-8859-1'],
    [Buffer.from(`\uFEFF${json}`, 'utf16le'), 'application/octet-stream'],
    [json, 'application/xml'],
  ]) {
    expect(await read(body, label)).toEqual({ name: 'Zoë' });
  }
  expect(await read('{"a":1}\n{"a":2}\n', 'application/json')).toEqual([{ a: 1 }, { a: 2 }]);
  expect(await read('null', 'application/json')).toBe(null);
  expect(await read(' \n', 'application/json')).toEqual({ status: 200 });
  expect(await read('007', 'text/plain')).toMatchObject({ text: '007' });
  expect(await read('{"name":"Zo', 'application/json')).toMatchObject({
    notes: [expect.stringContaining('cut off')],
  });
});

test('XML takes the shape and the types of its schema', async () => {
  const order = objectOf({
    id: { ...integer, xml: { attribute: true } },
    code: string,
    serial: integer,
    paid: { ...boolean, xml: { name: 'IsPaid' } },
    tags: { ...arrayOf({ ...string, xml: { name: 'tag' } }), xml: { wrapped: true } },
    lines: arrayOf({ ...objectOf({ qty: integer }), xml: { name: 'line' } }),
    note: string,
  });
  const { read } = await serveFiles(startQuickly, giving(order, 'application/xml'));
  const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>
    <s:order xmlns:s="urn:s" xmlns:xsi="urn:i" id="4"><code>007</code><serial>9007199254740993</serial>
    <IsPaid>1</IsPaid><tags><tag>a&amp;b</tag></tags><line><qty>2</qty></line><note xsi:nil="true"/>
    <extra unit="kg">0\xe9<![CDATA[<5>]]></extra></s:order>`;
  expect(await read(Buffer.from(xml, 'latin1'), 'text/xml')).toEqual({
    id: 4,
    code: '007',
    serial: '9007199254740993',
    paid: true,
    tags: ['a&b'],
    lines: [{ qty: 2 }],
    note: null,
    extra: { unit: 'kg', '#text': '0é<5>' },
  });
  expect(await read('<order><tags/></order>', 'text/xml')).toEqual({ tags: [] });
  expect(await read('<Reply><Result><code>1</code></Result></Reply>', 'text/xml')).toEqual({ code: '1' });
  expect(await read('<r><a><b>1</b><b>2</b></a><a><b>3</b></a></r>', 'text/xml')).toEqual({
    a: [{ b: ['1', '2'] }, { b: ['3'] }],
  });

  const entities = '<!DOCTYPE o [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "notes.txt">]>';
  expect(await read(`${entities}<o><code>&b;&c;</code></o>`, 'text/xml')).toEqual({ code: '&b;&c;' });
  expect((await read('<order><code>1</code>', 'text/xml')).notes[0]).toContain('not well formed');
});

test('an XML list may be empty, and neither an error nor half a list passes for one', async () => {
  const server = await serveFiles(
    startQuickly,
    giving(arrayOf(objectOf({ id: integer })), 'application/xml'),
  );
  expect(await server.read('<all><one><id>1</id></one></all>', 'text/xml')).toMatchObject({
    items: [{ id: 1 }],
  });
  expect(await server.read('<all/>', 'text/xml')).toMatchObject({ items: [], complete: true });
  for (const body of ['<error><message>Denied</message></error>', '<all><one><id>1</id></one><one>']) {
    server.serve(body, 'text/xml');
    expect((await server.attempt('get_file')).text).not.toContain('"complete":true');
  }
});

const CLEAN = [
  { site: 'Besançon, Est', code: '007', day: '2026-03-14', cost: 1250.5 },
  { site: 'Oslo', code: '12', day: '2026-04-02', cost: 3 },
];

test('CSV as spreadsheets save it gives the clean rows', async () => {
  const { read } = await serveFiles(startQuickly, giving(string, 'text/csv'));
  const plain = 'site,code,day,cost\n"Besançon, Est",007,2026-03-14,1250.5\nOslo,12,2026-04-02,3\n';
  const german = 'site;code;day;cost\r\nBesançon, Est;007;14.03.2026;1.250,50\r\nOslo;12;02.04.2026;3,00\r\n';
  for (const csv of [
    plain,
    plain.replaceAll('\n', '\r'),
    plain
      .replace('1250.5', '"1,250.50"')
      .replace('2026-03-14', '3/14/2026')
      .replace('2026-04-02', '4/2/2026'),
    `Costs, by site\n\n${plain}\n\n`,
    `Costs,,,\nExported:,1 May,,\n,,,\n${plain},,,\n`,
    `${plain}Total,,,1253.5\n`,
    `${plain}2 rows selected\n`,
    plain.replace('Oslo', 'site,code,day,cost\nOslo'),
    plain.replace('cost\n', 'cost\n,,,(EUR)\n').replace('Oslo', 'Oslo\0'),
    plain
      .replace('1250.5', '"$1,250.50"')
      .replace('2026-03-14', '14 Mar 2026')
      .replace('2026-04-02', '2 Apr 2026'),
    `\uFEFFsep=;\r\n${german}`,
    `Costs, by site, in euros\r\n${german}`,
    Buffer.from(german, 'latin1'),
    Buffer.from(`\uFEFF${german.replaceAll(';', '\t')}`, 'utf16le'),
    german.replace(/^(?=.)/gm, ';').replaceAll('\r', ';\r'),
  ]) {
    for (const label of ['text/csv', 'application/vnd.ms-excel']) {
      expect((await read(csv, label)).items, String(csv)).toEqual(CLEAN);
    }
  }
  expect((await read('cost\n1,5\n2,25\n', 'text/csv')).items).toEqual([{ cost: 1.5 }, { cost: 2.25 }]);
  const signs = await read(
    'at,n\n2026/01/31 1:05 PM,(2.5)\n2026/02/01 12:00 AM,3-\n2026/02/02 9:00,−4\n',
    'text/csv',
  );
  expect(signs.items).toEqual([
    { at: '2026-01-31T13:05', n: -2.5 },
    { at: '2026-02-01T00:00', n: -3 },
    { at: '2026-02-02T09:00', n: -4 },
  ]);
  const rowsOf = async (csv) => (await read(csv, 'text/csv')).items.map(Object.values);
  expect(await rowsOf('name\nLee\nDoe, Jo\nKim\n')).toEqual([['Lee'], ['Doe, Jo'], ['Kim']]);
  expect(await rowsOf('name,phone\nLee,555 123 456\nKim\n')).toEqual([
    ['Lee', '555 123 456'],
    ['Kim', null],
  ]);
  expect(await rowsOf('name,n\nLee,1\n,\nMade by the till,\n')).toEqual([['Lee', 1]]);
  expect((await read('id,id,\n1,2,3\n', 'text/csv')).items).toEqual([{ id: 1, id_2: 2, column_3: 3 }]);
  expect(await rowsOf('firm,n\nAcme,5\nTotal Freight,5\n')).toHaveLength(2);
  expect(await rowsOf('id,day\n1,31/02/2026\n')).toEqual([[1, '31/02/2026']]);
  expect((await read('Oslo,3\nRome,4\n', 'text/csv')).items).toHaveLength(2);
});

test('CSV that can be read in two ways, or in none, names the cause', async () => {
  const server = await serveFiles(startQuickly, giving(string, 'text/csv'));
  const doubtful = await server.read('day;cost\n01/02/2026;1,234\n', 'text/csv');
  expect(doubtful.items).toEqual([{ day: '01/02/2026', cost: '1,234' }]);
  expect(doubtful.notes.join()).toMatch(/"day".*day or the month.*"cost".*decimals or thousands/);
  const subtotals = await server.read('site,n\nOslo,2\nSubtotal,2\nRome,3\n', 'text/csv');
  expect(subtotals.notes.join()).toMatch(/may be totals.*Subtotal/);
  for (const [csv, cause] of [
    ['a,b\n1,2\n3,4,5\n6,7\n', 'Row 3 has 3 cells'],
    ['a,b\n1,"2\n3,4\n', 'quote in row 2'],
    [`${'a,'.repeat(20_000)}a\n${'b,c\n'.repeat(20_000)}`, 'far fewer'],
  ]) {
    server.serve(csv, 'text/csv');
    expect(await server.failure('get_file')).toContain(cause);
  }
});

test('large CSV and XML, which a worker reads, aggregate like small ones', async () => {
  const row = objectOf({ id: integer, units: integer });
  const server = await serveFiles(startServer, giving(arrayOf(row), 'application/xml'));
  for (const [body, label] of [
    [`id,units\n${times(30_000, (id) => `${id},2`).join('\n')}`, 'text/csv'],
    [`<rows>${times(30_000, (id) => `<row id="${id}"><units>2</units></row>`).join('')}</rows>`, 'text/xml'],
  ]) {
    server.serve(body, label);
    const { groups } = await server.call('get_file_aggregate', { metrics: ['sum:units'] });
    expect(groups).toEqual([{ count: 30_000, 'sum:units': 60_000 }]);
  }
});

test('a stream or a watch gives what arrived, and says that it is not all', async () => {
  const spec = specOf({
    'GET /events': operation('getEvents', { returns: string, returnsType: 'text/event-stream' }),
    'GET /log': operation('getLog', {
      returns: string,
      returnsType: 'text/plain',
      parameters: [inQuery('follow', boolean)],
    }),
  });
  const api = ({ path }, response) => {
    const isLog = path === '/log';
    response.writeHead(200, { 'content-type': isLog ? 'text/plain' : 'text/event-stream' });
    response.write(isLog ? 'started\n' : ': hello\n\nevent: tick\ndata: {"n":1}\n\ndata: half');
    return WRITTEN;
  };
  const server = await startQuickly(spec, { api, run: ['--timeout', '1'] });
  const [events, log] = await Promise.all([
    server.call('get_events'),
    server.call('get_log', { follow: true }),
  ]);
  expect(events).toEqual({ items: [{ event: 'tick', data: { n: 1 } }], complete: false });
  expect(log).toMatchObject({ text: 'started\n', notes: [expect.stringContaining('had not ended')] });
});

import { describe, expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import {
  arrayOf,
  boolean,
  inCookie,
  inHeader,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  specOf,
  string,
} from '../support/specs.ts';

const SIZES = { list: ['s', 'm'], pair: { w: 3, h: 4 }, word: 'xl' };
const SCHEMAS = { list: arrayOf(string), pair: objectOf({ w: integer, h: integer }), word: string };

const STYLES = [
  ['path', 'simple', false, 'xl', 's,m', 'w,3,h,4'],
  ['path', 'simple', true, 'xl', 's,m', 'w=3,h=4'],
  ['path', 'label', false, '.xl', '.s,m', '.w,3,h,4'],
  ['path', 'label', true, '.xl', '.s.m', '.w=3.h=4'],
  ['path', 'matrix', false, ';size=xl', ';size=s,m', ';size=w,3,h,4'],
  ['path', 'matrix', true, ';size=xl', ';size=s;size=m', ';w=3;h=4'],
  ['query', 'form', false, 'size=xl', 'size=s,m', 'size=w,3,h,4'],
  ['query', 'form', true, 'size=xl', 'size=s&size=m', 'w=3&h=4'],
  ['query', 'spaceDelimited', false, 'size=xl', 'size=s%20m', 'size=w%203%20h%204'],
  ['query', 'pipeDelimited', false, 'size=xl', 'size=s%7Cm', 'size=w%7C3%7Ch%7C4'],
  ['query', 'deepObject', true, 'size=xl', 'size%5B0%5D=s&size%5B1%5D=m', 'size%5Bw%5D=3&size%5Bh%5D=4'],
  ['header', 'simple', false, 'xl', 's,m', 'w,3,h,4'],
  ['header', 'simple', true, 'xl', 's,m', 'w=3,h=4'],
  ['cookie', 'form', false, 'size=xl', 'size=s,m', 'size=w,3,h,4'],
  ['cookie', 'form', true, 'size=xl', 'size=s; size=m', 'w=3; h=4'],
];

const SENT = {
  path: ({ target }) => target.split('/')[2],
  query: ({ target }) => target.split('?')[1],
  header: ({ headers }) => headers.size,
  cookie: ({ headers }) => headers.cookie,
};

test('every style of every location spells a word, a list and an object', async () => {
  const cases = STYLES.flatMap(([place, style, explode, ...expected]) =>
    ['word', 'list', 'pair'].map((kind, index) => ({
      place,
      style,
      explode,
      kind,
      expected: expected[index],
    })),
  );
  const operations = cases.map(({ place, style, explode, kind }, index) => {
    const parameters = [{ name: 'size', in: place, required: true, schema: SCHEMAS[kind], style, explode }];
    return [
      `PUT /case${index}${place === 'path' ? '/{size}' : ''}`,
      operation(`case${index}`, { parameters }),
    ];
  });
  const server = await startQuickly(specOf(Object.fromEntries(operations)));

  for (const [index, { place, kind, expected, ...rest }] of cases.entries()) {
    await server.call(`case${index}`, { size: SIZES[kind] });
    expect(SENT[place](server.requests.at(-1)), JSON.stringify({ place, kind, ...rest })).toBe(expected);
  }
});

test('values that are falsy, reserved, JSON or too large for a number arrive as given', async () => {
  const parameters = [
    inQuery('zero', integer),
    inQuery('off', boolean),
    inQuery('blank'),
    inQuery('absent'),
    inQuery('id', { type: 'integer', format: 'int64' }),
    inQuery('$filter'),
    inQuery('next', string, { allowReserved: true }),
    { name: 'match', in: 'query', content: { 'application/json': { schema: objectOf({ id: integer }) } } },
  ];
  const server = await startQuickly(specOf({ 'GET /stock': operation('getStock', { parameters }) }));
  const id = '9223372036854775807';
  await server.call('get_stock', {
    zero: 0,
    off: false,
    blank: '',
    absent: null,
    id,
    filter: "a eq 'b'",
    next: '/a/b?c&d#e',
    match: { id },
  });
  expect(server.requests[0].target).toBe(
    `/stock?zero=0&off=false&blank=&id=${id}&$filter=a%20eq%20%27b%27&next=/a/b?c%26d%23e&match=%7B%22id%22%3A${id}%7D`,
  );
});

test("OpenAPI 3.2's querystring is the whole query", async () => {
  const content = { 'application/x-www-form-urlencoded': { schema: objectOf({ q: string, page: integer }) } };
  const parameters = [{ name: 'search', in: 'querystring', content }];
  const server = await startQuickly(
    specOf({ 'PUT /stock': operation('putStock', { parameters }) }, { openapi: '3.2.0' }),
  );
  await server.call('put_stock', { search: { q: 'a&b', page: 2 } });
  expect(server.requests[0].target).toBe('/stock?q=a%26b&page=2');
});

describe('paths', () => {
  const spec = specOf({
    'DELETE /jobs/{id}': operation('deleteJob', { parameters: [inPath('id')] }),
    'DELETE /jobs/all': operation('deleteEveryJob'),
    'GET /jobs/{id}': operation('getJob', { parameters: [inPath('id')] }),
    'GET /logs/{name}.{type}': operation('getLog', { parameters: [inPath('name'), inPath('type')] }),
    'GET /tree/{file_path}': operation('getFile', { parameters: [inPath('file_path')] }),
    'GET /tree/{file_path}/owner': operation('getOwner', { parameters: [inPath('file_path')] }),
    'GET /raw/{path}': operation('getRaw', {
      parameters: [inPath('path', string, { description: 'URL-encoded path' })],
    }),
    'GET /cgi?do=show&job={id}': operation('showJob', { parameters: [inPath('id'), inQuery('do')] }),
  });

  test('only a file path at the end keeps its slashes', async () => {
    const server = await startQuickly(spec);
    await server.call('get_file', { file_path: '/docs/a b?.md' });
    await server.call('get_file', { file_path: '/' });
    await server.call('get_owner', { file_path: 'docs/a' });
    await server.call('get_raw', { path: 'docs/a' });
    await server.call('get_job', { id: 12 });
    await server.call('get_job', { id: 'all' });
    await server.call('show_job', { id: '1&do=drop' });
    await server.call('show_job', { id: '1', do: 'print' });
    expect(server.requests.map(({ target }) => target)).toEqual([
      '/tree/docs/a%20b%3F.md',
      '/tree/',
      '/tree/docs%2Fa/owner',
      '/raw/docs%2Fa',
      '/jobs/12',
      '/jobs/all',
      '/cgi?do=show&job=1%26do%3Ddrop',
      '/cgi?job=1&do=print',
    ]);
  });

  test('no value reaches another endpoint', async () => {
    const server = await startQuickly(spec);
    for (const id of ['', '.', '..', '../x', '%2e%2E', '..;', 'a\\..\\b', 'all']) {
      expect(await server.failure('delete_job', { id })).toMatch(/^id must not/);
    }
    for (const path of ['', 'a/../b', 'a/./b', '..', 'a/%2e%2e', 'a%2F..']) {
      expect(await server.failure('get_file', { file_path: path })).toMatch(/^file_path must not/);
    }
    expect(server.requests).toEqual([]);
  });
});

describe('headers', () => {
  const required = { required: true };
  const spec = specOf({
    'POST /notes': operation('addNote', {
      accepts: objectOf({ text: string }),
      parameters: [
        inHeader('Content-Type', string, required),
        inHeader('Accept', string, required),
        inHeader('Content-Length', integer, required),
        inHeader('X-Version', { type: 'string', enum: ['2'] }, required),
        inHeader('X-Title'),
        inCookie('theme'),
      ],
    }),
  });

  test('those that leave no choice are filled in, and --header adds its own', async () => {
    const server = await startQuickly(spec, {
      run: ['--header', 'X-Region: eu', '--header', 'Cookie: lb=2'],
    });
    await server.call('add_note', { body: {}, X_Title: 'né 名', theme: 'a=b; admin=1' });
    const [{ headers }] = server.requests;
    expect(headers).toMatchObject({
      'content-type': 'application/json',
      accept: 'application/json',
      'content-length': '2',
      'x-version': '2',
      'x-region': 'eu',
      cookie: 'lb=2; theme=a=b%3B%20admin=1',
    });
    expect(Buffer.from(headers['x-title'], 'latin1').toString()).toBe('né 名');
  });

  test('a line break in a value is refused', async () => {
    const server = await startQuickly(spec);
    expect(await server.failure('add_note', { body: {}, X_Title: 'a\r\nX-Admin: 1' })).toMatch(
      /X-Title.*line break/,
    );
    expect(server.requests).toEqual([]);
  });
});

test('fixed values are always sent, vanish from the tools, and cannot be overridden', async () => {
  const parameters = [
    inPath('shop'),
    inQuery('api-version'),
    inQuery('draft', integer),
    inQuery('extra', { type: 'object' }),
  ];
  const accepts = objectOf({ source: string, text: string }, { required: ['source'] });
  const spec = specOf({ 'POST /{shop}/notes': operation('addNote', { parameters, accepts }) });
  const config = {
    fixed: { shop: 'north', api_version: '7' },
    operations: { add_note: { fixed: { draft: 0, 'body.source': 'agent' } } },
  };
  const server = await startQuickly(spec, { config });

  const { properties } = (await server.tools()).add_note.inputSchema;
  expect(Object.keys(properties)).toEqual(['extra', 'body']);
  expect(Object.keys(properties.body.properties)).toEqual(['text']);

  await server.call('add_note', { extra: { 'api-version': '8', page: 1 } });
  await server.call('add_note', { body: { text: 'hi' } });
  expect(server.requests.map(({ target, text }) => [target, JSON.parse(text)])).toEqual([
    ['/north/notes?page=1&api-version=7&draft=0', { source: 'agent' }],
    ['/north/notes?api-version=7&draft=0', { text: 'hi', source: 'agent' }],
  ]);
  expect(await server.failure('add_note', { shop: 'south' })).toMatch(/shop is an unknown argument/);
  expect(await server.failure('add_note', { draft: 1 })).toMatch(/draft is an unknown argument/);
  expect(await server.failure('add_note', { body: { source: 'person' } })).toMatch(/body.source is fixed/);
});

test('a required list is never left out, and only a listed compression is asked for', async () => {
  const parameters = [
    inQuery('ids', { type: 'array', items: integer }, { required: true }),
    inHeader('Accept-Encoding', { enum: ['gzip', 'identity'] }),
  ];
  const server = await startQuickly(specOf({ 'DELETE /notes': operation('dropNotes', { parameters }) }));
  expect(await server.failure('drop_notes', { ids: [] })).toBe('ids must not be empty.');
  await server.call('drop_notes', { ids: [1] });
  expect(server.requests.map(({ headers }) => headers['accept-encoding'])).toEqual(['gzip']);
});

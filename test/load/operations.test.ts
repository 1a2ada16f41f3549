import { describe, expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import {
  arrayOf,
  binary,
  inHeader,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  ref,
  specOf,
  string,
} from '../support/specs.ts';
import { load, messagesOf, swaggerOf, textAt } from './support.ts';

const keysOf = (operations) => operations.map(({ method, path }) => `${method} ${path}`);

describe('Swagger 2.0', () => {
  test.each([
    [
      { schemes: ['http', 'https'], host: 'a.test', basePath: '/v1' },
      ['http://a.test/v1', 'https://a.test/v1'],
    ],
    [{ host: 'a.test/', basePath: 'v1' }, ['//a.test/v1']],
    [{ schemes: ['https'], basePath: '/v1' }, ['/v1']],
    [{ schemes: ['https'], host: 'https://a.test' }, ['https://a.test']],
    [
      { schemes: ['https'], 'x-ms-parameterized-host': { hostTemplate: '{account}.a.test' } },
      ['https://{account}.a.test'],
    ],
    [{}, []],
  ])('servers of %j', async (top, urls) => {
    expect((await load(swaggerOf({}, top))).servers.map(({ url }) => url)).toEqual(urls);
  });

  test('security definitions take their OpenAPI 3 names', async () => {
    const securityDefinitions = {
      login: { type: 'basic' },
      key: { type: 'apiKey', in: 'query', name: 'k' },
      app: { type: 'oauth2', flow: 'application', tokenUrl: '/token', scopes: { read: '' } },
    };
    expect((await load(swaggerOf({}, { securityDefinitions }))).securitySchemes).toMatchObject({
      login: { type: 'http', scheme: 'basic' },
      key: { type: 'apiKey', in: 'query', name: 'k' },
      app: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/token', scopes: ['read'] } } },
    });
  });

  test("a shared response takes each operation's media types, and is located as written", async () => {
    const responses = { 200: { $ref: '#/responses/Report' } };
    const api = await load(
      swaggerOf(
        { 'GET /a': { responses }, 'GET /b': { responses, produces: ['text/csv'] } },
        {
          produces: ['application/pdf'],
          responses: { Report: { schema: { type: 'file' }, headers: { 'X-Total': {} } } },
        },
      ),
    );
    const [first, second] = api.operations.map((each) => each.responses[0]);
    expect(first).toMatchObject({
      headers: ['x-total'],
      contents: [{ mediaType: 'application/pdf', schema: binary }],
    });
    expect(second.contents[0].mediaType).toBe('text/csv');
    expect(textAt(api, first.location, 8)).toBe('"Report"');
  });

  test('lists, bodies, forms and files go out as it describes', async () => {
    const list = (place, name, collectionFormat) => ({
      in: place,
      name,
      ...arrayOf(string),
      collectionFormat,
    });
    const post = (operationId, ...parameters) => ({ operationId, parameters });
    const server = await startQuickly(
      swaggerOf({
        'POST /lists': post(
          'lists',
          list('query', 'a'),
          list('query', 'b', 'multi'),
          list('query', 'c', 'pipes'),
          list('header', 'd', 'ssv'),
        ),
        'POST /body': post('json', { in: 'body', name: 'order', schema: objectOf({ n: integer }) }),
        'POST /form': post('form', list('formData', 'a'), {
          in: 'formData',
          name: 'n',
          ...integer,
          required: true,
        }),
        'POST /file': post('upload', { in: 'formData', name: 'scan', type: 'file' }),
      }),
    );
    const pair = ['x', 'y'];
    await server.call('lists', { a: pair, b: pair, c: pair, d: pair });
    await server.call('json', { body: { n: 1 } });
    await server.call('form', { body: { a: pair, n: 1 } });
    await server.call('upload', { body: { scan: { filename: 's.txt', text: 'hello' } } });
    const [lists, json, form, upload] = server.requests;
    expect(decodeURIComponent(lists.target)).toBe('/lists?a=x,y&b=x&b=y&c=x|y');
    expect(lists.headers.d).toBe('x y');
    expect([json.headers['content-type'], json.text]).toEqual(['application/json', '{"n":1}']);
    expect(decodeURIComponent(form.text)).toBe('a=x,y&n=1');
    expect(upload.text).toMatch(/name="scan"; filename="s.txt".*hello/s);
    expect(await server.failure('form', { body: { a: pair } })).toMatch(/\bn\b.*required/);
  });
});

describe('OpenAPI 3', () => {
  test("3.2's methods, query strings, item schemas and shared media types", async () => {
    const form = 'application/x-www-form-urlencoded';
    const filter = {
      in: 'querystring',
      name: 'filter',
      content: { [form]: { schema: objectOf({ q: string }) } },
    };
    const content = { 'application/jsonl': { $ref: '#/components/mediaTypes/Rows' } };
    const api = await load({
      openapi: '3.2.0',
      paths: {
        '/a': {
          query: { parameters: [filter], responses: { '2xx': { content } } },
          additionalOperations: { PURGE: {} },
        },
        'x-note': { get: {} },
      },
      'x-ms-paths': { '/a?op=copy': { put: {} } },
      webhooks: { ping: { post: {} } },
      components: { mediaTypes: { Rows: { itemSchema: integer, examples: { one: { dataValue: [1] } } } } },
    });
    expect(keysOf(api.operations)).toEqual(['QUERY /a', 'PURGE /a', 'PUT /a?op=copy']);
    expect(api.operations[0]).toMatchObject({
      parameters: [{ in: 'querystring', mediaType: form, schema: objectOf({ q: string }) }],
      responses: [{ status: '2XX', contents: [{ schema: arrayOf(integer), example: [1] }] }],
    });
  });

  test("an operation takes its path's parameters and servers, and overrides them", async () => {
    const item = {
      servers: [{ url: 'https://{zone}.a.test', variables: { zone: { default: 1, enum: [1, 2] } } }],
      parameters: [inQuery('a'), inHeader('X-Id')],
      get: { parameters: [inHeader('x-id', integer)], security: [] },
    };
    const api = await load({
      openapi: '3.1.0',
      paths: { '/a': { $ref: '#/components/pathItems/A' } },
      components: { pathItems: { A: item } },
    });
    expect(api.operations[0]).toMatchObject({
      servers: [{ variables: { zone: { default: '1', enum: ['1', '2'] } } }],
      parameters: [{ name: 'a' }, { name: 'x-id', schema: integer }],
      security: [],
      location: { pointer: '/components/pathItems/A/get' },
    });
    expect(api.diagnostics).toEqual([]);
  });

  test('a shared component is one object, and its flaw is reported once', async () => {
    const page = { $ref: '#/components/parameters/Page' };
    const uses = (parameter) => operation(undefined, { parameters: [parameter], returns: ref('Row') });
    const api = await load(
      specOf(
        { 'GET /a': uses(page), 'GET /b': uses(page), 'GET /c': uses({ ...page, description: 'Own' }) },
        { components: { parameters: { Page: inQuery('page', { type: 'int' }) }, schemas: { Row: string } } },
      ),
    );
    const [a, b, c] = api.operations;
    expect(a.parameters[0]).toBe(b.parameters[0]);
    expect(a.responses[0].contents[0].schema).toBe(b.responses[0].contents[0].schema);
    expect(c.parameters[0].description).toBe('Own');
    expect(api.diagnostics).toHaveLength(1);
  });
});

describe('a flawed operation', () => {
  const gone = { $ref: '#/components/gone' };
  const flawed = specOf({
    'GET /undeclared/{id}': operation('undeclared'),
    'GET /stray': operation('stray', { parameters: [inPath('id')] }),
    'GET /miscased/{userId}': operation('miscased', {
      parameters: [{ ...inPath('user_id', integer), required: false }],
    }),
    'GET /twice': operation('twice', {
      parameters: [inQuery('n'), inQuery('n', integer), null, { in: 'query' }],
    }),
    'GET unrooted': operation('unrooted', {
      parameters: [{ in: 'Query', name: 'n', ...integer }],
      responses: { 200: gone },
    }),
    'GET /find?q={q}': operation('find', { parameters: [inQuery('q', integer)] }),
    'POST /schema': operation('schema', { accepts: gone }),
  });

  test('is still a tool where a right request can be built', async () => {
    const server = await startQuickly(flawed);
    await server.call('undeclared', { id: 'a' });
    await server.call('stray');
    await server.call('miscased', { userId: 7 });
    await server.call('twice', { n: 1 });
    await server.call('unrooted', { n: 2 });
    await server.call('find', { q: 3 });
    await server.call('schema', { body: { any: 1 } });
    const targets = [
      '/undeclared/a',
      '/stray',
      '/miscased/7',
      '/twice?n=1',
      '/unrooted?n=2',
      '/find?q=3',
      '/schema',
    ];
    expect(server.requests.map(({ target }) => target)).toEqual(targets);
  });

  test('has its flaws reported', async () => {
    const expected = [
      /declared for \{id\}/,
      /"id" is not in the path/,
      /"n" is declared twice/,
      /has no name/,
      /gone/,
      /gone/,
    ];
    expect(messagesOf(await load(flawed))).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test('is skipped with its reason where none can', async () => {
    const spec = specOf({
      'GET /parameter': operation('a', { parameters: [gone] }),
      'POST /body': operation('b', { requestBody: { $ref: '#/x-loop' } }),
      'GET /nowhere': operation('c', { parameters: [{ name: 'id', required: true }] }),
      'GET /empty': null,
      'GET /fine': operation('fine'),
    });
    const api = await load({
      ...spec,
      'x-loop': { $ref: '#/x-loop' },
      paths: { ...spec.paths, '/item': gone },
    });
    expect(keysOf(api.operations)).toEqual(['GET /fine']);
    expect(api.skipped.map(({ path, reason }) => `${path} ${reason}`)).toEqual(
      [
        /parameter .*gone/,
        /body .*back to itself/,
        /nowhere .*"id" does not say where/,
        /empty it is empty/,
        /item .*gone/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

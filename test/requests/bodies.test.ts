import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import { arrayOf, binary, integer, objectOf, operation, ref, specOf, string } from '../support/specs.ts';

const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data';
const BIG = '18446744073709551615';
const note = objectOf({ text: string });
const file = { filename: 'dot.png', base64: 'iVBORw==' };

/** What is declared, what is given, and the type and text that arrive. */
const CASES = {
  'long integers only where the spec says integer': [
    {
      'application/json': {
        schema: objectOf({ ids: arrayOf(integer), code: string, either: { oneOf: [integer, string] } }),
      },
    },
    { ids: [BIG, '7'], code: BIG, either: BIG },
    ['application/json', `{"ids":[${BIG},7],"code":"${BIG}","either":"${BIG}"}`],
  ],
  'a long integer inside JSON text': [
    { 'application/json': {} },
    `{"id":${BIG}}`,
    ['application/json', `{"id":${BIG}}`],
  ],
  'JSON where several types are offered': [
    { 'application/xml': { schema: note }, [FORM]: { schema: note }, 'application/json': { schema: note } },
    { text: 'a' },
    ['application/json', '{"text":"a"}'],
  ],
  'JSON for a wildcard': [{ '*/*': { schema: note } }, { text: 'a' }, ['application/json', '{"text":"a"}']],
  'a file inside JSON': [
    { 'application/json': { schema: objectOf({ raw: binary, coded: { type: 'string', format: 'byte' } }) } },
    { raw: file, coded: { filename: 'a.txt', text: 'hi' } },
    ['application/json', '{"raw":"iVBORw==","coded":"aGk="}'],
  ],
  'JSON lines': [
    { 'application/x-ndjson': { schema: arrayOf(note) } },
    [{ text: 'a' }, { text: 'b' }],
    ['application/x-ndjson', '{"text":"a"}\n{"text":"b"}\n'],
  ],
  'a nested form': [
    {
      [FORM]: {
        schema: { type: 'object' },
        encoding: { tags: { style: 'form', explode: false }, raw: { contentType: 'application/json' } },
      },
    },
    { lines: [{ sku: 'a', tax: [1] }], meta: { k: 'v' }, tags: ['x', 'y'], raw: { a: 1 }, gone: null },
    [
      FORM,
      'lines%5B0%5D%5Bsku%5D=a&lines%5B0%5D%5Btax%5D%5B0%5D=1&meta%5Bk%5D=v&tags=x,y&raw=%7B%22a%22%3A1%7D',
    ],
  ],
  'a file as base64 text': [
    { 'image/png': { schema: { type: 'string', format: 'byte' } } },
    file,
    ['image/png', 'iVBORw=='],
  ],
  'text beyond ASCII': [
    { 'text/markdown': { schema: string } },
    '# né',
    ['text/markdown; charset=utf-8', '# né'],
  ],
  'a raw file of any type': [
    { 'image/*': {} },
    { filename: 'a.svg', text: '<svg/>' },
    ['image/svg+xml', '<svg/>'],
  ],
  'XML with attributes, namespaces, wrapping and the order of its schema': [
    { 'application/xml': { schema: ref('Order') } },
    { lines: ['a<b', 'c'], note: ['x\r'], id: 'q"1' },
    [
      'application/xml',
      '<?xml version="1.0" encoding="UTF-8"?><s:Order xmlns:s="urn:shop" id="q&quot;1"><note>x&#13;</note><lines><line>a&lt;b</line><line>c</line></lines></s:Order>',
    ],
  ],
  'XML that is already written': [{ 'text/xml': { schema: note } }, '<note/>', ['text/xml', '<note/>']],
};

const Order = objectOf(
  {
    id: { ...string, xml: { attribute: true } },
    note: arrayOf(string),
    lines: { ...arrayOf({ ...string, xml: { name: 'line' } }), xml: { wrapped: true } },
  },
  { xml: { prefix: 's', namespace: 'urn:shop' } },
);

function serverTaking(contents, method = 'POST') {
  const operations = contents.map((content, index) => [
    `${method} /${index}`,
    operation(`send${index}`, { requestBody: { required: true, content } }),
  ]);
  return startQuickly(specOf(Object.fromEntries(operations), { components: { schemas: { Order } } }));
}

test('each kind of body arrives as its media type spells it', async () => {
  const cases = Object.entries(CASES);
  const server = await serverTaking(cases.map(([, [content]]) => content));
  for (const [index, [name, [, body, expected]]] of cases.entries()) {
    await server.call(`send${index}`, { body });
    const { headers, text } = server.requests.at(-1);
    expect([headers['content-type'], text], name).toEqual(expected);
  }
});

test('multipart carries files, JSON parts and awkward names', async () => {
  const schema = objectOf({ files: arrayOf(binary), caption: note, tags: arrayOf(string) });
  const server = await serverTaking([{ 'application/json': { schema: note }, [MULTIPART]: { schema } }]);
  const awkward = { filename: 'a"\r\n.txt', text: 'né', media_type: 'text/csv' };
  await server.call('send0', { body: { files: [file, awkward], caption: { text: 'hi' }, tags: ['x', 'y'] } });

  const [{ bytes, headers, text }] = server.requests;
  const form = await new Response(bytes, { headers }).formData();
  expect(form.getAll('files').map(({ type, size }) => [type, size])).toEqual([
    ['image/png', 4],
    ['text/csv', 3],
  ]);
  expect(form.getAll('tags')).toEqual(['x', 'y']);
  expect(text).toContain('filename="a%22%0D%0A.txt"');
  expect(text).toContain('name="caption"\r\nContent-Type: application/json\r\n\r\n{"text":"hi"}');
});

test('multipart has named parts even where the spec names none', async () => {
  const server = await serverTaking([
    { [MULTIPART]: { schema: binary } },
    { [MULTIPART]: { schema: string } },
  ]);
  await server.call('send0', { body: { file } });
  await server.call('send1', { body: { file } });
  for (const { text } of server.requests) expect(text).toContain('name="file"; filename="dot.png"');
});

test('a form becomes multipart when it is given a file', async () => {
  const server = await serverTaking([{ [FORM]: { schema: objectOf({ scan: binary, caption: note }) } }]);
  await server.call('send0', { body: { caption: { text: 'a' } } });
  await server.call('send0', { body: { scan: file } });
  expect(server.requests.map(({ headers }) => headers['content-type'].split(';')[0])).toEqual([
    FORM,
    MULTIPART,
  ]);
});

test('a body that would arrive damaged is refused', async () => {
  const server = await serverTaking([{ 'application/pdf': {} }, { 'application/xml': { schema: note } }]);
  expect(await server.failure('send0', { body: '/etc/hosts' })).toMatch(/never a local path/);
  expect(await server.failure('send0', { body: { filename: 'a', path: 'a.pdf' } })).toMatch(/body.path/);
  expect(await server.failure('send0', { body: { filename: 'a', base64: 'not base64!' } })).toMatch(
    /not base64/,
  );
  expect(await server.failure('send0', { body: { filename: 'a', base64: '', text: '' } })).toMatch(
    /exactly one/,
  );
  expect(await server.failure('send1', { body: { 'a><b': 1 } })).toMatch(/XML name/);
  expect(await server.failure('send1', { body: { text: '\u0001' } })).toMatch(/control character/);
  expect(server.requests).toEqual([]);
});

test('a DELETE carries its body', async () => {
  const server = await serverTaking([{ 'application/json': { schema: note } }], 'DELETE');
  await server.call('send0', { body: { text: 'a' } });
  expect(server.requests[0].text).toBe('{"text":"a"}');
});

test('a misspelled form type is sent as the real one, with a required null as an empty field', async () => {
  const accepts = objectOf({ note: { ...string, nullable: true }, tag: string }, { required: ['note'] });
  const server = await startQuickly(
    specOf({
      'POST /a': operation('addA', { accepts, acceptsType: 'application/form-data' }),
      'POST /b': operation('addB', { accepts, acceptsType: 'application/x-www-urlencoded' }),
    }),
  );
  for (const tool of ['add_a', 'add_b']) await server.call(tool, { body: { note: null, tag: null } });
  for (const { bytes, headers } of server.requests) {
    expect([...(await new Response(bytes, { headers }).formData())]).toEqual([['note', '']]);
  }
  expect(server.requests).toHaveLength(2);
});

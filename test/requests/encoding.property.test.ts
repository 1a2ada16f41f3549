import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startInProcess } from '../support/in-process.ts';
import {
  arrayOf,
  binary,
  inCookie,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  specOf,
  string,
} from '../support/specs.ts';

const SETTINGS = { seed: 20_260_311, numRuns: 120 };
const PIECES = [...'/\\?#&=+;,.%:|[]{} "\'\n\0', '..', '%2e', '%2F', '\r\n', 'é', '名', '😀', 'a', '7'];
const text = fc.oneof(
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }),
  fc.string({ unit: 'binary', maxLength: 6 }),
);
const texts = fc.array(text, { minLength: 1, maxLength: 3 });
const record = fc.dictionary(text, text, { maxKeys: 3, noNullPrototype: true });
const map = { type: 'object', additionalProperties: string };

async function holds(definitions, arbitraries, predicate) {
  const server = await startInProcess(specOf(definitions));
  const send = async (args) => {
    server.requests.length = 0;
    const result = await server.attempt('send', args);
    return { result, request: server.requests[0] };
  };
  await fc.assert(
    fc.property(...arbitraries, (...values) => predicate(send, ...values)),
    SETTINGS,
  );
}

test('a path value is one segment that decodes to itself, or is refused for its dots', async () => {
  const definitions = { 'PUT /a/{id}/b': operation('send', { parameters: [inPath('id')] }) };
  await holds(definitions, [text], async (send, id) => {
    const { request } = await send({ id });
    if (!request) return void expect(id).toMatch(/^\.?$|(\.|%2e){2}|^%2e$/i);
    expect(request.path).toBe(request.target);
    expect(request.path.split('/').map(decodeURIComponent)).toEqual(['', 'a', id, 'b']);
  });
});

test('a file path stays under its route', async () => {
  const definitions = { 'PUT /files/{path}': operation('send', { parameters: [inPath('path')] }) };
  await holds(definitions, [texts], async (send, segments) => {
    const path = segments.join('/');
    const { request } = await send({ path });
    if (!request) return void expect(path).toMatch(/^$|\.|%2e/i);
    expect(request.path).toBe(request.target);
    expect(decodeURIComponent(request.path)).toBe(`/files/${path.replace(/^\/+/, '')}`);
  });
});

test('query values of every shape decode to what was given, and add no parameter', async () => {
  const parameters = [
    inQuery('one'),
    inQuery('each', arrayOf(string)),
    inQuery('deep', map, { style: 'deepObject', explode: true }),
    inQuery('joined', arrayOf(string), { explode: false }),
  ];
  await holds(
    { 'PUT /a': operation('send', { parameters }) },
    [text, texts, record, texts],
    async (send, one, each, deep, joined) => {
      const { request } = await send({ one, each, deep, joined });
      const [, query] = request.target.split('?');
      expect([...new URLSearchParams(query)]).toEqual([
        ['one', one],
        ...each.map((item) => ['each', item]),
        ...Object.entries(deep).map(([key, value]) => [`deep[${key}]`, value]),
        ['joined', joined.join(',')],
      ]);
      expect(query.split('&joined=')[1].split(',').map(decodeURIComponent)).toEqual(joined);
    },
  );
});

test('a cookie value never becomes a second cookie', async () => {
  await holds({ 'PUT /a': operation('send', { parameters: [inCookie('c')] }) }, [text], async (send, c) => {
    const { request } = await send({ c });
    expect(request.headers.cookie.split(';').map(decodeURIComponent)).toEqual([`c=${c}`]);
  });
});

test.each(['application/x-www-form-urlencoded', 'multipart/form-data'])(
  '%s fields survive a parser',
  async (acceptsType) => {
    const accepts = objectOf({ one: string, each: arrayOf(string) });
    await holds(
      { 'PUT /a': operation('send', { accepts, acceptsType }) },
      [text, texts],
      async (send, one, each) => {
        const { request } = await send({ body: { one, each } });
        const form = await new Response(request.bytes, { headers: request.headers }).formData();
        expect([...form]).toEqual([['one', one], ...each.map((item) => ['each', item])]);
      },
    );
  },
);

test('any bytes and any integer arrive exactly', async () => {
  const accepts = objectOf({ id: integer, file: binary });
  const definitions = { 'PUT /a': operation('send', { accepts, acceptsType: 'multipart/form-data' }) };
  await holds(definitions, [fc.bigInt(), fc.uint8Array()], async (send, id, bytes) => {
    const file = { filename: 'a.bin', base64: Buffer.from(bytes).toString('base64') };
    const { request } = await send({ body: { id: String(id), file } });
    const form = await new Response(request.bytes, { headers: request.headers }).formData();
    expect([form.get('id'), new Uint8Array(await form.get('file').arrayBuffer())]).toEqual([
      String(id),
      bytes,
    ]);
  });
});

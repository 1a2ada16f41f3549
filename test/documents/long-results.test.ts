import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitRows, fittedResult, fitValue } from '../../src/runtime/results/fit.ts';
import { times } from '../support/counting.ts';
import { startQuickly } from '../support/in-process.ts';
import { operation } from '../support/specs.ts';
import { joinParts, partsOf, serveFiles } from './serve-files.ts';

const seeded = (numRuns) => ({ seed: 5, numRuns });
const text = fc.oneof(
  fc.string(),
  fc.string({ unit: fc.constantFrom('a', '"', '\n', '🙂', '\x1b'), size: 'large' }),
);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof({ maxDepth: 3 }, text, fc.integer(), fc.array(tie('json')), tie('object')),
  object: fc.dictionary(fc.stringMatching(/^[a-z]{1,6}$/), tie('json'), { noNullPrototype: true }),
}));
const jsonOperations = { 'GET /file': operation('getFile'), 'POST /file': operation('saveFile') };

/** Under its own key, a text is whole, and a list or an object lacks no member. */
function expectHonest(shown, original) {
  if (typeof shown !== 'object') return expect(shown).toBe(original);
  expect(Object.keys(shown).map((key) => key.replace(/_shortened$/, ''))).toEqual(Object.keys(original));
  for (const key of Object.keys(shown))
    if (!key.endsWith('_shortened')) expectHonest(shown[key], original[key]);
}

test('any value is made to fit, and nothing shortened keeps its key', async () => {
  const property = fc.property(json, fc.integer({ min: 60, max: 1500 }), (value, maxChars) => {
    const fitted = fitValue({ value }, maxChars);
    expect(JSON.stringify(fitted.value).length).toBeLessThanOrEqual(maxChars);
    expect(fitted.notes.length > 0).toBe(JSON.stringify({ value }).length > maxChars);
    if (!fitted.value.shortened) expectHonest(fitted.value, { value });
    expect(fittedResult(value, maxChars).texts.join('\n').length).toBeLessThanOrEqual(maxChars);
    expect(
      JSON.stringify(fitRows([value, value], maxChars, { selected: false }).rows).length,
    ).toBeLessThanOrEqual(maxChars);
  });
  await fc.assert(property, seeded(300));
});

test('any JSON is read to its end by cursor, with nothing lost', async () => {
  const server = await serveFiles(startQuickly, jsonOperations, { run: ['--max-result-chars', '900'] });
  const property = fc.property(json, async (value) => {
    const reply = { id: 1, value, log: 'entry\n'.repeat(200) };
    server.serve(JSON.stringify(reply), 'application/json');
    const overview = await server.attempt('get_file');
    expect(overview.text.length).toBeLessThanOrEqual(900);
    expect(JSON.parse(overview.texts[0])).toMatchObject({ id: 1, log_shortened: expect.any(String) });
    const [, cursor] = overview.texts[1].match(/cursor: "(.+)"/);
    expect(joinParts(await partsOf(server, 'get_file', { cursor }, 900))).toEqual(reply);
  });
  await fc.assert(property, seeded(20));
});

test('a selected field comes in parts, and is searched by find', async () => {
  const server = await serveFiles(startQuickly, jsonOperations);
  const reply = { log: times(9000, (n) => `entry ${n}`).join('\n'), ids: times(9000, (n) => n), at: 1 };
  server.serve(JSON.stringify(reply), 'application/json');
  const parts = await partsOf(server, 'get_file', { select: ['log'] });
  expect(parts.map((part) => part.text).join('')).toBe(reply.log);
  expect((await partsOf(server, 'get_file', { select: ['ids'] })).flatMap(({ items }) => items)).toEqual(
    reply.ids,
  );
  expect((await server.call('get_file', { find: 'entry 8765' })).matches).toMatchObject([{ field: 'log' }]);

  const next = { select: ['log'], cursor: parts[0].next_cursor };
  expect(await server.read(JSON.stringify({ ...reply, at: 2 }), 'application/json', next)).toEqual(parts[1]);
  server.serve(JSON.stringify({ log: `${reply.log}!` }), 'application/json');
  expect(await server.failure('get_file', next)).toContain('changed');
  expect(await server.failure('get_file', { cursor: 'made-up' })).toContain('next_cursor');
});

test('a long text is read whole under a small budget, and a cut never splits a secret', async () => {
  const secret = 'a-secret-that-spans-the-cut';
  const run = ['--max-result-chars', '300', '--header', `X-Key: ${secret}`];
  const server = await serveFiles(startQuickly, jsonOperations, { run });
  const whole = times(300, (n) => `"${n}" 🙂`).join('\t');
  server.serve(whole, 'text/plain');
  expect((await partsOf(server, 'get_file', {}, 300)).map((part) => part.text).join('')).toBe(whole);

  for (const [body, type] of [
    [secret.repeat(60), 'text/plain'],
    [JSON.stringify({ log: secret.repeat(60) }), 'application/json'],
  ]) {
    server.serve(body, type);
    const shown = JSON.stringify([
      await partsOf(server, 'get_file', {}, 300),
      await server.call('save_file'),
    ]);
    expect(shown).not.toMatch(/a-se|-cut/);
  }
});

test('a write is sent once, and has no cursor', async () => {
  const server = await serveFiles(startQuickly, jsonOperations);
  server.serve(JSON.stringify({ id: 9, lines: times(9000, (n) => ({ n })) }), 'application/json');
  const { text, texts } = await server.attempt('save_file');
  expect(Object.keys(JSON.parse(texts[0]))).toEqual(['id', 'lines_shortened']);
  expect(text).toMatch(/of 9,000 items.*do not send it again/);
  expect(text).not.toContain('cursor');
  expect(await server.failure('save_file', { cursor: 'x' })).toContain('cursor');
  expect(server.requests).toHaveLength(1);

  const manyFields = Object.fromEntries(times(5000, (n) => [`field${n}`, n]));
  server.serve(JSON.stringify({ ...manyFields, id: 90_000_000_000 }), 'application/json');
  expect((await server.call('save_file')).shortened.id).toBe(90_000_000_000);
});

test('a reply that is a bare array or scalar comes as it is, or in parts if it is long', async () => {
  const server = await serveFiles(startQuickly, jsonOperations, { run: ['--max-result-chars', '250'] });
  for (const value of [null, 0, false, '', [], [[1]]]) {
    expect(await server.read(JSON.stringify(value), 'application/json')).toEqual(value);
    expect(await server.call('save_file')).toEqual(value);
  }
  for (const value of [times(200, (n) => ({ n })), 'é"\n'.repeat(300)]) {
    server.serve(JSON.stringify(value), 'application/json');
    expect(joinParts(await partsOf(server, 'get_file', {}, 250))).toEqual(value);
    expect(Object.keys(await server.call('save_file'))).toEqual(['shortened']);
  }
});

test('wide rows become compact before any is dropped', () => {
  const person = { id: 4, login: 'kim', bio: 'b'.repeat(900) };
  const rows = times(20, (id) => ({
    id,
    url: 'https://shop.test/1',
    due: null,
    open: false,
    person,
    seen_by: [person],
  }));
  const compact = { id: 1, open: false, 'person.id': 4, 'person.login': 'kim', 'seen_by.login': ['kim'] };
  expect(fitRows(rows, 4000, { selected: false })).toMatchObject({
    rows: { length: 20 },
    notes: { length: 1 },
  });
  expect(fitRows(rows, 4000, { selected: false }).rows[0]).toEqual(compact);
  expect(fitRows(rows, 4000, { selected: true })).toEqual({ rows: rows.slice(0, 2), notes: [] });

  const essays = fitRows(
    times(20, (id) => ({ id, body: 'w'.repeat(5000) })),
    8000,
    { selected: false },
  );
  expect(essays.rows.map(Object.keys)).toEqual(times(20, () => ['id', 'body_shortened']));
  const narrow = times(900, (id) => ({ id, tags: [{ name: 'a' }] }));
  expect(fitRows(narrow, 4000, { selected: false }).rows[0]).toEqual(narrow[0]);
});

import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import { arrayOf, objectOf, operation, specOf, string } from '../support/specs.ts';

const FORM = 'application/x-www-form-urlencoded';
const note = objectOf({ org_id: string, text: string }, { required: ['org_id'] });
const taking = (id, accepts, acceptsType = 'application/json') => operation(id, { accepts, acceptsType });
const spec = specOf({
  'POST /one': taking('one', note),
  'POST /many': taking('many', arrayOf(note)),
  'POST /either': taking('either', { oneOf: [note, arrayOf(note)] }),
  'POST /free': taking('free', objectOf({})),
  'POST /any': taking('any', {}),
  'POST /camel': taking('camel', objectOf({ orgId: string, text: string })),
  'POST /wrapped': taking('wrapped', objectOf({ notes: arrayOf({ type: 'object' }) })),
  'POST /form': taking('form', note, FORM),
  'POST /spread': operation('spread', {
    requestBody: { content: { [FORM]: { schema: note, encoding: { more: { explode: true } } } } },
  }),
  'POST /xml': taking('xml', objectOf({ text: string }), 'application/xml'),
  'PATCH /one': taking('patch', arrayOf({ type: 'object' }), 'application/json-patch+json'),
});
const start = () => startQuickly(spec, { config: { fixed: { 'body.org_id': 'ours' } } });
const text = { text: 'a' };
const sent = { ...text, org_id: 'ours' };

test('a fixed property is set in each element of an array, and in a free-form body', async () => {
  const server = await start();
  const patch = [{ op: 'remove', path: '/text' }];
  for (const [tool, body, expected] of [
    ['many', Array(30).fill(text), Array(30).fill(sent)],
    ['either', [text], [sent]],
    ['either', sent, sent],
    ['free', text, sent],
    ['any', [text, 1], [sent, 1]],
    ['any', 'words', 'words'],
    ['camel', text, { ...text, orgId: 'ours' }],
    ['wrapped', { notes: [sent] }, { notes: [sent] }],
    ['patch', patch, patch],
  ]) {
    await server.call(tool, { body });
    expect(JSON.parse(server.requests.at(-1).text)).toEqual(expected);
  }
  const { tools } = await server.client.listTools();
  expect(JSON.stringify(tools)).not.toMatch(/org_?id/i);
  expect(tools.find(({ name }) => name === 'many').inputSchema.required).toEqual(['body']);
  expect(tools.find(({ name }) => name === 'free').inputSchema.properties).toHaveProperty('body');
});

test('no shape or spelling of a body changes a fixed property', async () => {
  const server = await start();
  const theirs = { org_id: 'theirs' };
  const spellings = [
    'ORG_ID',
    'orgId',
    'org.id',
    ' org_id',
    'org_id[]',
    'org_id.0',
    'note[org_id]',
    'org_id\0',
  ];
  for (const [tool, body] of [
    ['many', [...Array(30).fill(text), theirs]],
    ['either', [theirs]],
    ['free', { note: theirs }],
    ['any', JSON.stringify([[theirs]])],
    ['camel', theirs],
    ['spread', { more: theirs }],
    ['wrapped', { notes: [theirs] }],
    ['wrapped', theirs],
    ['camel', { orgId: null }],
    ['one', { Org_Id: 'theirs' }],
    ['patch', [{ op: 'replace', path: '/org_id', value: 'theirs' }]],
    ['patch', [{ op: 'move', from: '/org_id', path: '/text' }]],
    ...spellings.map((key) => ['form', { [key]: 'theirs' }]),
  ]) {
    expect(await server.failure(tool, { body })).toMatch(/is fixed by this server/);
  }
  expect(await server.failure('xml', { body: '<a><org_id>theirs</org_id></a>' })).toMatch(/an object/);
  expect(server.requests).toEqual([]);
});

import { expect, test } from 'vitest';
import { chooseReply } from '../../src/analysis/reply.ts';
import { startQuickly } from '../support/in-process.ts';
import { binary, inQuery, objectOf, operation, specOf, string } from '../support/specs.ts';

function offering(operationId, ...types) {
  const schemaOf = (type) => (/json|xml/.test(type) ? objectOf({ name: string }) : binary);
  const content = Object.fromEntries(types.map((type) => [type, { schema: schemaOf(type) }]));
  return { operationId, responses: { 200: { description: 'Success', content } } };
}

test('the form that a model reads best is asked for', async () => {
  const server = await startQuickly(
    specOf({
      'GET /a': offering('a', 'application/xml', 'application/hal+json', 'application/json'),
      'GET /b': offering('b', 'application/pdf', 'text/html', 'text/plain'),
      'GET /c': offering('c', 'image/png', 'application/pdf'),
    }),
  );
  for (const tool of ['a', 'b', 'c']) await server.call(tool);
  const asked = server.requests.map(({ headers }) => headers.accept.split(',')[0]);
  expect(asked).toEqual(['application/json', 'text/plain', 'application/pdf']);
});

test.each([
  ['text/html', objectOf({ name: string }), 'json'],
  ['application/vnd.shop.v2', objectOf({ name: string }), 'json'],
  ['application/shop-art', string, 'text'],
  ['data', undefined, 'unknown'],
  ['application/json', binary, 'binary'],
  ['application/octet-stream', string, 'binary'],
])('%s is read with its schema', (mediaType, schema, format) => {
  const responses = [{ status: '200', contents: [{ mediaType, schema }] }];
  expect(chooseReply({ responses }, {}).value.format).toBe(format);
});

test("a tool lists the arguments that its reply has a use for, and the API's own keep their meaning", async () => {
  const server = await startQuickly(
    specOf({
      'GET /plain': operation('plain', { parameters: [inQuery('find')] }),
      'GET /report': offering('report', 'application/pdf'),
      'POST /report': offering('makeReport', 'application/pdf'),
    }),
  );
  const tools = await server.tools();
  const argumentsOf = (name) => Object.keys(tools[name].inputSchema.properties ?? {}).sort();
  expect(argumentsOf('plain')).toEqual(['cursor', 'find', 'select']);
  expect(argumentsOf('report')).toEqual(['cursor', 'find', 'pages', 'select']);
  expect(argumentsOf('make_report')).toEqual([]);

  expect(await server.call('plain', { find: 'x', select: [], cursor: '' })).toEqual({ ok: true });
  expect(server.requests[0].query).toEqual({ find: 'x' });
  expect(await server.failure('plain', { limit: 5 })).toContain('limit');
  expect(server.requests).toHaveLength(1);
});

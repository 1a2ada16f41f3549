import { expect, test } from 'vitest';
import { startServer } from '../support/server.ts';
import { arrayOf, inPath, integer, objectOf, operation, string } from '../support/specs.ts';
import { serveFiles } from './serve-files.ts';

const JSON_TYPE = 'application/json';
const note = objectOf({ id: integer, name: string, content: { type: 'string', format: 'byte' } });
const operations = {
  'GET /notes': operation('listNotes', { returns: arrayOf(note) }),
  'GET /notes/{id}': operation('getNote', { returns: note, parameters: [inPath('id', integer)] }),
};
const content = Buffer.from('Buy milk').toString('base64');
const content_document = { media_type: 'text/plain', bytes: 8, text: 'Buy milk' };

test('a file in a row is text, and the same characters in another field are not', async () => {
  const server = await serveFiles(startServer, operations);
  server.serve(JSON.stringify([{ id: 1, name: content, content }]), JSON_TYPE);
  expect((await server.call('list_notes')).items).toEqual([{ id: 1, name: content, content_document }]);
});

test('select gives a file as text in a list and in a batch, and never as null', async () => {
  const server = await serveFiles(startServer, operations);
  const select = ['id', 'content'];
  server.serve(JSON.stringify([{ id: 1, content }]), JSON_TYPE);
  expect((await server.call('list_notes', { select })).items).toEqual([{ id: 1, content_document }]);

  const selected = async (body, type) => {
    server.serve(body, type);
    return (await server.call('get_note_batch', { each: [{ id: 1 }], select })).results[0].data;
  };
  expect(await selected(JSON.stringify({ id: 1, content }), JSON_TYPE)).toEqual({ id: 1, content_document });
  expect(await selected('Archived', 'text/plain')).toMatchObject({ text: 'Archived' });
});

test('in a batch, a page or half a reply in place of the item is a failure', async () => {
  const server = await serveFiles(startServer, operations);
  for (const [body, type, cause] of [
    ['<html><h1>Sign in</h1></html>', 'text/html', 'login page'],
    ['{"id":1,"na', JSON_TYPE, 'cut off'],
  ]) {
    server.serve(body, type);
    const { results } = await server.call('get_note_batch', { each: [{ id: 1 }], select: ['name'] });
    expect(results).toMatchObject([{ outcome: 'failed', error: expect.stringContaining(cause) }]);
  }
});

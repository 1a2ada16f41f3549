import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { loadApi } from '../../src/load/load-api.ts';
import { flatten } from '../../src/runtime/schema/flatten.ts';
import { answer, mockApi, redirect } from '../support/mock-api.ts';
import { integer, objectOf, operation, specOf } from '../support/specs.ts';
import { workspace } from '../support/workspace.ts';
import { load, messagesOf, refusal, textAt } from './support.ts';

const accepting = ($ref, more) => specOf({ 'POST /a': operation('add', { accepts: { $ref } }) }, more);
const bodyOf = (api) => flatten(api.operations[0].requestBody.contents[0].schema, api.schemas);
const site = (pages) => mockApi(({ path }) => pages[path] ?? answer('', { status: 404 }));

describe('a spec in several files', () => {
  test('is followed through folders and cycles, keeping names and locations', async () => {
    const api = await load(
      {
        openapi: '3.0.0',
        paths: { '/a': { $ref: 'paths/a.yaml' } },
        components: { schemas: { Order: { $ref: 'my types/order.yaml' } } },
      },
      {
        name: 'odd #1 %20/api.json',
        files: {
          'odd #1 %20/paths/a.yaml':
            'summary: A\npost:\n  requestBody:\n    content: {application/json: {schema: {$ref: ../my%20types/order.yaml}}}',
          'odd #1 %20/my types/order.yaml': 'properties:\n  line: {$ref: "line.json#/Line"}',
          'odd #1 %20/my types/line.json': {
            Line: objectOf({ order: { $ref: '../api.json#/components/schemas/Order' }, n: { $ref: '#/N' } }),
            N: integer,
          },
        },
      },
    );
    expect(api.diagnostics).toEqual([]);
    expect(api.schemas.names()).toEqual(['Order', 'Line', 'N']);
    expect(bodyOf(api)).toEqual({ properties: { line: { $ref: 'Line' } } });
    expect(api.schemas.get('Line').properties).toEqual({ order: { $ref: 'Order' }, n: { $ref: 'N' } });
    expect(textAt(api, api.operations[0].location)).toBe('post:');
  });

  test('may keep whole sections in index files, and point back into the first file', async () => {
    const files = {
      'schemas/index.yaml': { Order: { $ref: 'order.yaml' }, Id: integer },
      'schemas/order.yaml': objectOf(
        { id: { $ref: '#/components/schemas/Id' }, loop: { $ref: '#/x-loop/a' } },
        { 'x-loop': { $ref: '#/x-loop/b' } },
      ),
    };
    const api = await load(
      accepting('#/components/schemas/Order', { components: { schemas: { $ref: 'schemas/index.yaml' } } }),
      { files },
    );
    expect(bodyOf(api).properties).toEqual({ id: { $ref: 'Id' }, loop: {} });
    expect(api.schemas.names()).toEqual(['Order', 'Id']);
    expect(messagesOf(api)).toEqual([expect.stringContaining('#/x-loop/a')]);
  });

  test('finds what $self names beside the file that was read', async () => {
    const $self = 'https://specs.test/v1/api';
    const files = { 'shared/id.yaml': { $ref: `${$self}#/components/schemas/Id` } };
    const beside = await load(
      accepting('shared/id.yaml', { openapi: '3.2.0', $self, components: { schemas: { Id: integer } } }),
      { files },
    );
    expect(bodyOf(beside)).toEqual(integer);
  });

  test('names the line of a flaw in another file', async () => {
    const api = await load(accepting('bad.yaml'), { files: { 'bad.yaml': 'a: 1\nb: c: d' } });
    expect(messagesOf(api)).toEqual([expect.stringMatching(/bad\.yaml:2:\d+: it is not valid YAML/)]);
  });

  test('reads no file outside its folder, by any route', async () => {
    const { dir, write } = workspace();
    const secret = write('api-private/secret.json', { description: 'hidden' });
    write('api/placeholder', '');
    symlinkSync(secret, join(dir, 'api/link.json'));
    symlinkSync(join(dir, 'api-private'), join(dir, 'api/folder'));
    const routes = [
      '../api-private/secret.json',
      '%2e%2e/api-private/secret.json',
      '..\\api-private\\secret.json',
      secret,
      pathToFileURL(secret).href,
      'link.json',
      'folder/secret.json',
    ];
    for (const route of routes) {
      const api = await loadApi(write('api/spec.json', accepting(route)));
      expect([bodyOf(api), messagesOf(api)], route).toEqual([{}, [expect.stringMatching(/outside both/)]]);
    }
  });

  test('may reach the rest of the working directory', async () => {
    const { dir, write } = workspace();
    write('shared/id.json', integer);
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(dir);
    onTestFinished(() => cwd.mockRestore());
    expect(bodyOf(await loadApi(write('api/spec.json', accepting('../shared/id.json'))))).toEqual(integer);
  });
});

describe('a spec from a URL', () => {
  const specHeader = ['X-Key: s3cret'];

  test('is fetched through redirects and compression, with its own files', async () => {
    const zipped = answer(gzipSync(JSON.stringify(accepting('id.json'))), {
      headers: { 'content-encoding': 'gzip' },
    });
    const { url, requests } = await site({
      '/latest': redirect('/v2/api'),
      '/v2/api': zipped,
      '/v2/id.json': integer,
    });
    const api = await loadApi(`${url}/latest`, { specHeader });
    expect([api.source, bodyOf(api)]).toEqual([`${url}/v2/api`, integer]);
    expect(requests.map(({ headers }) => headers['x-key'])).toEqual(['s3cret', 's3cret', 's3cret']);
  });

  test.each(['a $ref', 'a redirect'])(
    'leaves its origin by %s only when allowed, and without its headers',
    async (route) => {
      const other = await site({ '/id': integer });
      const own = await site({
        '/api': accepting(route === 'a $ref' ? `${other.url}/id` : 'moved'),
        '/moved': redirect(`${other.url}/id`),
      });
      expect(messagesOf(await loadApi(`${own.url}/api`, { specHeader }))).toEqual([
        expect.stringContaining('--allow-remote-refs'),
      ]);
      expect(other.requests).toEqual([]);

      expect(bodyOf(await loadApi(`${own.url}/api`, { specHeader, allowRemoteRefs: true }))).toEqual(integer);
      expect(other.requests.map(({ headers }) => headers['x-key'])).toEqual([undefined]);
    },
  );

  test('that has moved to another origin is read without its credentials', async () => {
    const other = await site({ '/api': specOf({}) });
    const own = await site({ '/api': redirect(`${other.url}/api`) });
    const api = await loadApi(`${own.url.replace('//', '//me:p%40ss@')}/api`, { specHeader });
    expect(api.source).toBe(`${own.url}/api`);
    expect(own.requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
    expect(Object.keys(other.requests[0].headers).filter((name) => /key|auth/.test(name))).toEqual([]);
  });

  test('never reads a local file, nor does a remote part of a local spec', async () => {
    const { write } = workspace();
    const local = pathToFileURL(write('id.json', integer)).href;
    const { url } = await site({ '/api': accepting(local), '/part': { $ref: local } });
    for (const source of [`${url}/api`, write('spec.json', accepting(`${url}/part`))]) {
      const api = await loadApi(source, { allowRemoteRefs: true });
      expect([bodyOf(api), messagesOf(api)]).toEqual([
        {},
        [expect.stringMatching(/may not refer to a local/)],
      ]);
    }
  });

  test('goes through the proxy that the environment names', async () => {
    const own = await site({});
    const proxy = await mockApi(() => specOf({}));
    vi.stubEnv('http_proxy', proxy.url);
    for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
    onTestFinished(() => void vi.unstubAllEnvs());
    await loadApi(`${own.url}/api`);
    expect([proxy.requests[0].target, own.requests]).toEqual([`${own.url}/api`, []]);
  });

  test('fails with the cause and none of its secrets', async () => {
    const { url } = await site({
      '/private': answer('s3cret is wrong', { status: 401 }),
      '/loop': redirect('/loop'),
      '/guarded': redirect('/login'),
      '/login': answer('<!doctype html><p>Sign in'),
    });
    const withSecrets = (path) => `${url.replace('//', '//me:s3cret@')}${path}?token=s3cret`;
    const messages = await Promise.all([
      refusal(loadApi(withSecrets('/private'), { specHeader })),
      refusal(loadApi(withSecrets('/loop'))),
      refusal(loadApi(withSecrets('/guarded'))),
      refusal(loadApi(withSecrets('/private'), { specHeader: ['s3cret'] })),
      refusal(loadApi('http://me:s3cret@[/api?token=s3cret')),
    ]);
    const causes = [
      /private: the server answered 401.*--spec-header/,
      /more than 10 times/,
      /login: it is an HTML or XML page.*--spec-header/,
      /must be 'Name: value'/,
      /not a valid URL/,
    ];
    expect(messages).toEqual(causes.map((cause) => expect.stringMatching(cause)));
    expect(messages.join()).not.toContain('s3cret');
  });
});

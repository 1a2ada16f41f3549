import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import { inPath, operation, specOf, string } from '../support/specs.ts';

const taking = (id, name, description = '', schema = string) =>
  operation(id, { parameters: [inPath(name, schema, { description })] });

const spec = specOf({
  'GET /v1/{topic}': taking('getTopic', 'topic', 'Format is `projects/{project}/topics/{topic}`.'),
  'GET /v1/{topic}:stats': taking('getStats', 'topic', 'Such as projects/[PROJECT_ID]/topics/[TOPIC_ID]'),
  'GET /v1/{parent}/queues': taking('shop.projects.queues.list', 'parent', 'Value for parent.'),
  'GET /v1/projects/{id}/topics/all': taking('getEveryTopic', 'id', 'As in projects/{id}/topics/all'),
  'DELETE /v1/{name}': taking('shop.projects.queues.delete', 'name', 'Name of the resource.'),
  'PATCH /v1/{name}': taking('shop.projects.zones.disks.patch', 'name', 'As `projects/{p}/ disks/{d}`.'),
  'GET /v2/{+name}': taking('getAnything', 'name'),
  'GET /v2/{+parent}/jobs': taking('getJobs', 'parent'),
  'GET /v3/{name=shelves/*/books/*}': taking('getBook', 'name'),
  'GET /api/{note}': taking('getNote', 'note', '', {
    ...string,
    pattern: '^a/[^/]+/b/[^/]+/c/[^/]+/d/[^/]+$',
  }),
  'GET /roles/{arn}': taking('getRole', 'arn', '', { ...string, pattern: '^arn:role/.+$' }),
  'GET /v1/topics/{name}': taking('getByName', 'name', 'The resource name is topics/{name}.'),
  'GET /files/{path}': taking('getFile', 'path'),
  'GET /files/{id}/shares': taking('getShares', 'id'),
});

test.each([
  ['get_topic', { topic: 'projects/p/topics/a b?' }, '/v1/projects/p/topics/a%20b%3F'],
  ['get_topic', { topic: 'projects/p/topics/queues' }, '/v1/projects/p/topics/queues'],
  ['get_stats', { topic: 'projects/p/topics/t' }, '/v1/projects/p/topics/t:stats'],
  ['shop_projects_queues_list', { parent: 'projects/p' }, '/v1/projects/p/queues'],
  ['shop_projects_queues_delete', { name: 'projects/p/queues/q' }, '/v1/projects/p/queues/q'],
  ['shop_projects_zones_disks_patch', { name: 'projects/p/disks/d' }, '/v1/projects/p/disks/d'],
  [
    'shop_projects_zones_disks_patch',
    { name: 'projects/p/zones/z/disks/d' },
    '/v1/projects/p/zones/z/disks/d',
  ],
  ['get_anything', { name: 'a/b/c' }, '/v2/a/b/c'],
  ['get_jobs', { parent: 'a/b' }, '/v2/a/b/jobs'],
  ['get_book', { name: 'shelves/1/books/2' }, '/v3/shelves/1/books/2'],
  ['get_note', { note: 'a/1/b/2/c/3/d/4' }, '/api/a/1/b/2/c/3/d/4'],
  ['get_role', { arn: 'arn:role/a' }, '/roles/arn%3Arole%2Fa'],
  ['get_by_name', { name: 'a/b' }, '/v1/topics/a%2Fb'],
  ['get_file', { path: 'a/b/shares' }, '/files/a/b/shares'],
])('%s sends %j to %s', async (tool, args, target) => {
  const server = await startQuickly(spec);
  await server.call(tool, args);
  expect(server.requests[0].target).toBe(target);
});

test('a value with slashes reaches no other endpoint', async () => {
  const server = await startQuickly(spec);
  const otherKinds = ['projects/p', 'projects/p/queues', 'projects/p/topics/t/keys', 'projects/p/topics/'];
  const escapes = [
    'projects/../topics/t',
    'projects//topics/t',
    'projects/p/topics/t:stats',
    'projects/p/topics/all',
  ];
  for (const topic of [...otherKinds, ...escapes]) {
    expect(await server.failure('get_topic', { topic })).toMatch(/^topic must/);
  }
  expect(await server.failure('get_topic', { topic: 'a/b' })).toContain('projects/*/topics/*');
  expect(await server.failure('shop_projects_queues_delete', { name: 'projects/p' })).toMatch(/form/);
  expect(await server.failure('get_note', { note: `a/${'1'.repeat(99)}/b/2` })).toMatch(/form/);
  expect(await server.failure('get_anything', { name: 'a/b/jobs' })).toMatch(/another operation's/);
  for (const path of ['7/shares', '/7//shares/']) {
    expect(await server.failure('get_file', { path })).toMatch(/another operation's/);
  }
  expect(server.requests).toEqual([]);
});

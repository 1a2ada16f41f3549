import { describe, expect, test } from 'vitest';
import { integer } from '../support/specs.ts';
import { load, messagesOf, refusal, textAt } from './support.ts';

const SPEC = `
openapi: 3.0.3
info: {title: Shop, version: 1}
paths:
  /orders:
    get: &read
      tags: [orders]
      parameters:
        - {name: debug, in: query, x-internal: true}
        - {name: trace, in: header, x-internal: true}
        - {name: state, in: query, schema: {type: string, enum: [1.0, 2.0]}}
    delete: {}
  /refunds:
    get: *read
`;

const overlayOf = (...actions) => ({ overlay: '1.1.0', info: { title: 'Ours', version: '1' }, actions });
const overlaid = (...actions) =>
  load(SPEC, { overlays: [overlayOf(...actions)], files: { 'id.json': integer } });
const ORDERS = "$.paths['/orders'].get";
const namesOf = ({ parameters }) => parameters.map(({ name }) => name);

test('an update merges objects, adds to arrays and replaces values, in one place only', async () => {
  const api = await overlaid(
    { target: ORDERS, update: { summary: 'Orders', tags: ['sales'] } },
    { target: `${ORDERS}.parameters`, update: { name: 'id', in: 'query', schema: { $ref: 'id.json' } } },
    { target: '$.info.title', update: 'Store' },
  );
  const [orders, , refunds] = api.operations;
  expect([api.title, orders.summary, orders.tags]).toEqual(['Store', 'Orders', ['orders', 'sales']]);
  expect(api.schemas.get(orders.parameters[3].schema.$ref)).toEqual(integer);
  expect([refunds.summary, refunds.tags, refunds.parameters[2].schema.enum]).toEqual([
    undefined,
    ['orders'],
    ['1.0', '2.0'],
  ]);
});

test('after removals, locations still point at the text as written', async () => {
  const api = await overlaid(
    { target: '$.paths.*.delete', remove: true },
    {
      target: `${ORDERS}.parameters[?@.in == 'query' && @.x-internal == true && @.name != 'state']`,
      remove: true,
    },
    { target: `${ORDERS}.parameters[0,0]`, remove: true },
    { target: `${ORDERS}.parameters`, update: [{ name: 'added', in: 'query' }] },
  );
  expect(api.operations.map(namesOf)).toEqual([
    ['state', 'added'],
    ['debug', 'trace', 'state'],
  ]);
  expect(api.operations[0].parameters.map(({ location }) => textAt(api, location, 11))).toEqual([
    '{name: stat',
    'parameters:',
  ]);
});

test('copy and remove move a path, and overlays apply in order', async () => {
  const first = overlayOf({ target: '$.paths', update: { '/sales': {} } });
  const second = overlayOf(
    { target: '$.paths./sales', copy: "$.paths['/refunds']" },
    { target: '$.paths./refunds', remove: true },
  );
  const api = await load(SPEC, { overlays: [first, second] });
  expect(api.operations.map(({ path }) => path)).toEqual(['/orders', '/orders', '/sales']);
  expect(namesOf(api.operations[2])).toEqual(['debug', 'trace', 'state']);
});

test('a target that matches nothing is reported where the overlay has it', async () => {
  const api = await overlaid({ target: '$..x-gone', remove: true });
  expect(messagesOf(api)).toEqual([expect.stringMatching(/\$\.\.x-gone matches nothing/)]);
  expect(textAt(api, api.diagnostics[0].location)).toMatch(/^"target": "\$\.\.x-gone"/);
});

test('paths in other files, which no update reaches, are reported', async () => {
  const spec = { openapi: '3.1.0', paths: { '/a': { $ref: 'a.json' }, '/b': { delete: {} } } };
  const overlays = [overlayOf({ target: '$.paths.*.delete', update: { deprecated: true } })];
  const api = await load(spec, { overlays, files: { 'a.json': { delete: {} } } });
  expect(messagesOf(api)).toEqual([expect.stringMatching(/some of its paths are in other files/)]);
});

describe('a removal reaches an operation', () => {
  const internal = { 'x-internal': true };
  const item = { get: {}, delete: internal };
  const components = { pathItems: { Item: item } };
  const files = { 'item.json': item, 'delete.json': internal, 'paths.json': { '/a': { $ref: 'item.json' } } };
  const keysOf = (api) => api.operations.map(({ method, path }) => `${method} ${path}`);
  const removing = (paths, target) =>
    load({ openapi: '3.1.0', paths, components }, { files, overlays: [overlayOf({ target, remove: true })] });

  test.each([
    ['in another file', { '/a': { $ref: 'item.json' } }],
    ['among the components', { '/a': { $ref: '#/components/pathItems/Item' } }],
    ['in a file of its own', { '/a': { get: {}, delete: { $ref: 'delete.json' } } }],
    ['when all paths are in another file', { $ref: 'paths.json' }],
  ])('%s', async (_, paths) => {
    for (const target of ['$.paths.*.delete', '$.paths.*[?@.x-internal == true]', "$.paths['/a'].delete"]) {
      const api = await removing(paths, target);
      expect([keysOf(api), messagesOf(api)]).toEqual([['GET /a'], []]);
    }
  });

  const remove = (target) => ({ target, remove: true });
  const marked = "$.paths.*[?@['x-internal'] == true]";

  test.each([
    ['a marker that is stripped afterwards', [remove(marked), remove("$..['x-internal']")]],
    [
      'the lack of a marker',
      [remove("$.paths.*[?@.operationId && !@['x-internal']]"), remove("$..['x-internal']")],
    ],
    ['a marker that an action sets', [{ target: '$.paths.*.get', update: internal }, remove(marked)]],
    ['what an earlier action took out', [remove('$.paths.*.delete'), remove('$.paths[?@.delete]')]],
    ['a whole path', [remove("$.paths['/a']")]],
    ['a method of its own', [remove('$.paths.*.additionalOperations.PURGE')]],
    ["Azure's other paths", [remove("$['x-ms-paths'].*.delete")]],
  ])('as if it were written in place, going by %s', async (_, actions) => {
    const whole = { get: { operationId: 'read' }, delete: internal, additionalOperations: { PURGE: {} } };
    const keysWith = async (written) => {
      const spec = {
        openapi: '3.2.0',
        paths: { '/a': written, '/b': written },
        'x-ms-paths': { '/c?d': written },
        components: { pathItems: { Whole: whole } },
      };
      return keysOf(await load(spec, { files: { 'whole.json': whole }, overlays: [overlayOf(...actions)] }));
    };
    const inPlace = await keysWith(whole);
    expect(inPlace.length).toBeLessThan(9);
    expect(await keysWith({ $ref: 'whole.json' })).toEqual(inPlace);
    expect(await keysWith({ $ref: '#/components/pathItems/Whole' })).toEqual(inPlace);
  });

  test('that one beside the $ref stood in for', async () => {
    expect(
      keysOf(await removing({ '/a': { $ref: 'item.json', delete: {} } }, "$.paths['/a'].delete")),
    ).toEqual(['GET /a']);
  });

  test('only on the path that it names, when two share a file', async () => {
    const paths = { '/a': { $ref: 'item.json' }, '/b': { $ref: 'item.json' } };
    expect(keysOf(await removing(paths, "$.paths['/a'].delete"))).toEqual(['GET /a', 'GET /b', 'DELETE /b']);
  });

  test('by what its path says', async () => {
    expect(
      keysOf(await removing({ '/a': { $ref: 'item.json' }, '/b': { get: {} } }, '$.paths[?@.delete]')),
    ).toEqual(['GET /b']);
  });

  test('but not one that a later action writes in its place', async () => {
    const overlay = overlayOf(
      { target: "$.paths['/a']", remove: true },
      { target: '$.paths', update: { '/a': { get: {} } } },
    );
    const api = await load(
      { openapi: '3.1.0', paths: { '/a': { $ref: 'item.json' } } },
      { files, overlays: [overlay] },
    );
    expect(keysOf(api)).toEqual(['GET /a']);
  });

  test('nor one that a later action refers to in its place', async () => {
    const overlay = overlayOf(
      { target: "$.paths['/a']", remove: true },
      { target: '$.paths', update: { '/a': { $ref: 'item.json' } } },
    );
    const api = await load(
      { openapi: '3.1.0', paths: { '/a': { put: {} } } },
      { files, overlays: [overlay] },
    );
    expect(keysOf(api)).toEqual(['GET /a', 'DELETE /a']);
  });
});

test('no key of an update reaches a prototype', async () => {
  await overlaid({
    target: '$',
    update: JSON.parse('{"__proto__": {"x": 1}, "constructor": {"prototype": {"x": 1}}}'),
  });
  expect({}.x).toBeUndefined();
});

test.each([
  [{ target: '$.paths[', remove: true }, /not valid JSONPath/],
  [{ remove: true }, /"target" must be a JSONPath/],
  [{ target: '$.info', remvoe: true }, /needs "update", "copy" or "remove: true"/],
  [{ target: '$', remove: true }, /the whole spec/],
  [{ target: '$.info', update: { title: ['a'] } }, /"title" is a single value in the spec and an array here/],
  [{ target: '$.info', copy: '$.paths.*' }, /must match one value, and matches 2/],
])('an action that cannot be carried out stops the load: %j', async (action, cause) => {
  const message = await refusal(overlaid(action));
  expect(message).toMatch(/overlay-0\.yaml:8:5: /);
  expect(message).toMatch(cause);
});

test('an overlay cannot grow a spec past the limits', async () => {
  const long = { target: '$.info', update: { 'x-long': 'x'.repeat(1e6) } };
  const everywhere = { target: '$..[?@.tags || @.name || @.title]', copy: '$' };
  expect(await refusal(overlaid(long, ...Array(5).fill(everywhere)))).toMatch(/larger than the limit/);
});

test('a file that is no overlay is refused', async () => {
  expect(await refusal(load(SPEC, { overlays: [SPEC] }))).toMatch(/overlay-0\.yaml: it is not an overlay/);
});

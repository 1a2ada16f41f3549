import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commit } from '../../src/emit/folder/commit.ts';
import { shortHash } from '../../src/emit/hash.ts';
import { inQuery, objectOf, operation, ref, string } from '../support/specs.ts';
import { getOrder, listOrders, ORDER_OPERATIONS, ping, projectFolder, shop, snapshot } from './support.ts';

const MANIFEST = 'shimwright.manifest.json';
const ORDERS_MODULE = 'src/api/operations/orders.ts';
const onlyPing = shop({ 'GET /ping': ping });

async function generated(spec) {
  const project = projectFolder();
  await project.generate(spec);
  return project;
}

function editJson(project, path, edit) {
  const content = JSON.parse(project.read(path));
  edit(content);
  project.write(path, content);
}

describe('a changed spec', () => {
  test('gives the same project as a first run, with stale files gone and added ones kept', async () => {
    const project = await generated();
    project.write('src/api/operations/mine.ts', '// mine');
    project.append('src/extensions.ts', '// mine too');
    const extensions = project.read('src/extensions.ts');
    await project.generate(onlyPing);
    expect(project.snapshot()).toEqual({
      ...(await generated(onlyPing)).snapshot(),
      'src/api/operations/mine.ts': '// mine',
      'src/extensions.ts': extensions,
    });
  });

  test('is drift, which --check reports without writing', async () => {
    const project = await generated();
    const before = project.snapshot();
    expect(await project.check()).toMatchObject({ drifted: false });
    const { drifted, text } = await project.check(onlyPing);
    expect(drifted).toBe(true);
    expect(text).toContain(`No longer generated:\n  ${ORDERS_MODULE}`);
    expect(text).toContain('1 tool added:\n  ping');
    expect(project.snapshot()).toEqual(before);
  });

  test('prints the tools added, removed and changed, through nested schemas too', async () => {
    const schemas = (town) => ({
      Order: objectOf({ id: string, to: ref('Address') }),
      Address: objectOf(town),
    });
    const same = { 'GET /orders/{id}': getOrder, 'GET /same': operation('same') };
    const before = { ...same, 'GET /old': operation('old'), 'GET /ping': ping };
    const after = {
      ...same,
      'GET /new': operation('fresh'),
      'GET /ping': { ...ping, parameters: [inQuery('q')] },
    };
    const project = await generated(shop(before, schemas({ town: string })));
    expect(await project.generate(shop(after, schemas({ city: string })))).toContain(
      '1 tool added:\n  fresh\n\n1 tool removed:\n  old\n\n3 tools changed:\n  get_order\n  get_order_batch\n  ping\n\n',
    );
  });

  test("keeps the server's name, its mode and its tools' names", async () => {
    const project = projectFolder();
    await project.generate(shop(), { name: 'store', mode: 'discovery' });
    const renamed = {
      'GET /archive': listOrders,
      'GET /orders': { ...listOrders, operationId: 'findOrders' },
    };
    const text = await project.generate(shop(renamed, undefined, { info: { title: 'Other', version: '2' } }));
    expect(text).toMatch(/^Generated store in .* in discovery mode/);
    const catalogue = JSON.parse(project.read('src/api/catalogue.json'));
    expect(catalogue.filter(({ name }) => name === 'list_orders').map(({ path }) => path)).toEqual([
      '/orders',
    ]);
  });
});

test('a selection leaves out the schemas that only other operations use', async () => {
  const schemas = { Order: objectOf({ to: ref('Address') }), Address: objectOf({}), Salary: objectOf({}) };
  const spec = shop(
    { ...ORDER_OPERATIONS, 'GET /pay': operation('pay', { returns: ref('Salary') }) },
    schemas,
  );
  const project = projectFolder();
  await project.generate(spec, { exclude: ['pay'] });
  expect(Object.keys(JSON.parse(project.read('src/api/schemas.json')))).toEqual(['Address', 'Order']);
});

describe("the last run's limits", () => {
  const spec = shop({ ...ORDER_OPERATIONS, 'GET /ping': ping, 'POST /orders': operation('addOrder') });
  const names = (project) =>
    JSON.parse(project.read('src/api/catalogue.json'))
      .map(({ name }) => name)
      .sort();
  const reads = ['get_order', 'list_orders', 'ping'];
  const all = ['add_order', ...reads];

  test.each([
    [{ readOnly: true }, { force: true }, reads],
    [{ readOnly: true }, { exclude: ['ping'] }, ['get_order', 'list_orders']],
    [{ readOnly: true }, { readOnly: false }, all],
    [{ exclude: ['ping', 'method:POST'] }, { exclude: ['ping'] }, ['get_order', 'list_orders']],
    [{ include: ['tag:status'] }, {}, ['ping']],
    [{ include: ['tag:status'] }, { include: ['get_order'] }, ['get_order']],
    [{ readOnly: true, include: ['tag:orders'], exclude: ['get_order'] }, { widen: true }, all],
  ])('%j and then %j leave %j', async (first, second, expected) => {
    const project = projectFolder();
    await project.generate(spec, first);
    await project.generate(spec, second);
    expect(names(project)).toEqual(expected);
    expect((await project.check(spec)).drifted).toBe(false);
  });

  test('are named when they are kept, and hold for operations that are new', async () => {
    const project = projectFolder();
    await project.generate(shop(), { readOnly: true, exclude: ['path:/orders/*'] });
    project.space.write('spec.json', spec);
    const { stderr } = await project.space.shimwright([
      'generate',
      'spec.json',
      '--out',
      'out',
      '--no-build',
    ]);
    expect(stderr).toContain("Keeping --read-only --exclude 'path:/orders/*' from the last run");
    expect(names(project)).toEqual(['list_orders', 'ping']);
  });

  test('follow an edit of the config, while those from flags stay', async () => {
    const project = projectFolder();
    const settings = { readOnly: true, exclude: ['get_order'], fixed: { id: 1 } };
    const config = project.space.write('limits.json', settings);
    await project.generate(spec, { config, exclude: ['ping'] });
    project.space.write('limits.json', {});
    await project.generate(spec, { config });
    expect(names(project)).toEqual(['add_order', 'get_order', 'list_orders']);
  });

  test('stop a run that forgets the config which fixed an argument', async () => {
    const project = projectFolder();
    await project.generate(spec, {
      config: project.space.write('limits.json', { fixed: { id: 987654321 } }),
    });
    expect(project.read(MANIFEST)).not.toContain('987654321');
    await expect(project.generate(spec)).rejects.toThrow(/fixed id .*--widen/s);
    expect(await project.generate(spec, { widen: true })).toMatch(/changed:\n {2}get_order\n/);
  });
});

describe("a person's work", () => {
  test('in generated code stops a run that would undo it, until --force', async () => {
    const project = await generated();
    project.append(ORDERS_MODULE, '// edited\n');
    project.append('src/extensions.ts', '// mine\n');
    const before = project.snapshot();

    expect(await project.generate()).toMatch(
      /Kept as you edited them.*\n {2}src\/api\/operations\/orders.ts/,
    );
    expect((await project.check()).drifted).toBe(true);
    const fewer = shop({ 'GET /orders': listOrders });
    for (const spec of [fewer, onlyPing]) await expect(project.generate(spec)).rejects.toThrow(ORDERS_MODULE);
    expect(project.snapshot()).toEqual(before);

    await project.generate(fewer, { force: true });
    expect(project.read(ORDERS_MODULE)).not.toContain('// edited');
    expect(project.read('src/extensions.ts')).toContain('// mine');
  });

  test('in scaffolding is kept, and is no drift once the notice is deleted', async () => {
    const project = await generated();
    project.append('README.md', 'Ask the desk.\n');
    await project.generate(onlyPing);
    expect(project.read('README.md')).toContain('Ask the desk.');
    expect((await project.check(onlyPing)).text).toContain('README.md');
    project.write('README.md', project.read('README.md').replace(/.*\n/, ''));
    expect((await project.check(onlyPing)).drifted).toBe(false);
    await project.generate(onlyPing, { force: true });
    expect(project.read('README.md')).toContain('Ask the desk.');
  });

  test('in package.json is merged with what a newer generator brings', async () => {
    const project = await generated();
    const ours = JSON.parse(project.read('package.json'));
    const asOlderVersionWrote = (content) =>
      Object.assign(content.devDependencies, { zod: '4.0.0', gone: '1.0.0' });
    editJson(project, MANIFEST, (manifest) => asOlderVersionWrote(manifest.package));
    editJson(project, 'package.json', (content) => {
      asOlderVersionWrote(content);
      Object.assign(content, { version: '2.0.0', private: undefined, dependencies: { luxon: '^3' } });
      content.devDependencies.jose = '9.9.9';
    });

    expect(await project.generate()).toContain('npm install');
    expect(JSON.parse(project.read('package.json'))).toEqual({
      ...ours,
      version: '2.0.0',
      private: undefined,
      dependencies: { luxon: '^3' },
      devDependencies: { ...ours.devDependencies, jose: '9.9.9' },
    });
    expect((await project.check()).drifted).toBe(false);
  });

  test.each(['package.json', 'README.md', 'vendor/main.ts'])(
    'in a folder that is no project: %s',
    async (path) => {
      const project = projectFolder();
      project.write(path, '{"name":"mine"}');
      await expect(project.generate()).rejects.toThrow(/did not write:\n.*\nChoose another --out/);
      expect(project.snapshot()).toEqual({ [path]: '{"name":"mine"}' });
    },
  );

  test("git's line endings are not an edit", async () => {
    const project = await generated();
    for (const [path, text] of Object.entries(project.snapshot()))
      project.write(path, text.replaceAll('\n', '\r\n'));
    expect((await project.check()).drifted).toBe(false);
    await project.generate(onlyPing);
    expect(project.has(ORDERS_MODULE)).toBe(false);
  });

  test('a tool of their own may not take a generated name', async () => {
    const project = await generated();
    project.write('src/extensions.ts', "defineTool({ name: 'ping' }); // defineTool({ name: 'get_order' })");
    await project.generate();
    await expect(project.generate(shop({ ...ORDER_OPERATIONS, 'GET /ping': ping }))).rejects.toThrow(
      'Your own tool "ping" has the name of the tool generated for GET /ping',
    );
  });
});

describe('the manifest', () => {
  test('is refused with its cause when it is damaged, conflicted, newer or leads outside', async () => {
    const project = await generated();
    const sound = project.read(MANIFEST);
    const withFile = (path) =>
      sound.replace('"files": {', `"files": {${JSON.stringify(path)}: "${shortHash('x')}",`);
    const outside = project.space.write('outside.txt', 'x');
    const cases = [
      [sound.slice(0, 200), 'not JSON'],
      ['null', 'is not valid'],
      [sound.replace('  "mode"', '<<<<<<< HEAD\n=======\n>>>>>>> topic\n  "mode"'), 'merge conflicts'],
      [sound.replace('"version": 1', '"version": 2'), 'newer Shimwright'],
      ...['../outside.txt', outside, 'src/../../outside.txt', '..\\outside.txt', '.git/config'].map(
        (path) => [withFile(path), 'is not valid'],
      ),
    ];
    for (const [text, cause] of cases) {
      project.write(MANIFEST, text);
      await expect(project.generate()).rejects.toThrow(cause);
    }

    project.write(MANIFEST, withFile('../outside.txt'));
    await project.generate(shop(), { force: true });
    expect([project.read(MANIFEST), readFileSync(outside, 'utf8')]).toEqual([sound, 'x']);
  });

  test('may name a file whose name has only changed case', async () => {
    const project = await generated();
    const before = project.snapshot();
    renameSync(project.at('vendor/main.ts'), project.at('vendor/Main.ts'));
    project.write(MANIFEST, project.read(MANIFEST).replace('"vendor/main.ts"', '"vendor/Main.ts"'));
    await project.generate();
    expect(project.snapshot()).toEqual(before);
  });
});

test('nothing is written through a symbolic link, even with --force', async () => {
  const project = await generated();
  const target = project.space.write('elsewhere/file.ts', 'theirs');
  rmSync(project.at('src/api/plan.ts'));
  symlinkSync(target, project.at('src/api/plan.ts'));
  await expect(project.generate(onlyPing)).rejects.toThrow('plan.ts');
  await project.generate(onlyPing, { force: true });

  rmSync(project.at('src/api/operations'), { recursive: true });
  symlinkSync(join(project.space.dir, 'elsewhere'), project.at('src/api/operations'));
  await expect(project.generate(shop(), { force: true })).rejects.toThrow('is a symbolic link');
  expect(snapshot(join(project.space.dir, 'elsewhere'))).toEqual({ 'file.ts': 'theirs' });
});

test('a write that fails halfway is taken back', () => {
  const project = projectFolder();
  for (const path of ['changed', 'stale', 'blocker']) project.write(path, 'old');
  mkdirSync(project.at('empty'));
  const before = project.snapshot();
  const writes = new Map(['changed', 'new/file', 'blocker/file'].map((path) => [path, 'new']));
  expect(() => commit(project.out, { writes, removals: ['stale'], executables: [] })).toThrow('blocker');
  expect([project.snapshot(), project.has('new'), project.has('empty')]).toEqual([before, false, true]);
});

test('the command exits with 1 for drift, and with 2 and no stack trace when it may not write', async () => {
  const { space, has } = projectFolder();
  space.write('spec.json', shop());
  const run = (...flags) => space.shimwright(['generate', 'spec.json', ...flags]);
  const [drift, notFolder] = await Promise.all([
    run('--out', 'out', '--check'),
    run('--out', 'spec.json/out'),
  ]);
  expect([drift.status, has('.'), notFolder.status]).toEqual([1, false, 2]);
  expect(notFolder.stderr).toMatch(/^Error: Can't generate into spec.json\/out.*\n$/);
});

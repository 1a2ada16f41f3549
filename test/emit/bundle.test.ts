import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonAnswer, mockApi } from '../support/mock-api.ts';
import { binOf, connectStdio } from '../support/server.ts';
import { orders } from '../support/specs.ts';
import { ROOT } from '../support/workspace.ts';
import { ORDER_OPERATIONS, ping, projectFolder, shop, snapshot } from './support.ts';

const EXTENSIONS = `
import { z } from 'zod';
import { defineExtensions, definePrompt, defineResource, defineTool } from './api/index.ts';
import { shout } from './shout.ts';

console.log('Loading the extensions');
if (process.env.NO_LOGIN) throw new Error('Set the password');
let logins = 0;
export default defineExtensions({
  tools: [
    defineTool({
      name: process.env.OWN_NAME ?? 'best_order',
      description: 'The largest order of a status.',
      effect: 'read',
      arguments: z.object({ status: z.string() }),
      async run({ status }, { api }) {
        const where = [{ field: 'status', op: 'eq', value: status }] as const;
        const { items } = await api.list_orders({ where, order_by: ['-total'], limit: 5000 });
        return { among: items.length, total: items[0]?.total, status: shout(status) };
      },
    }),
  ],
  prompts: [
    definePrompt({
      name: 'chase',
      description: 'Chase an order.',
      arguments: [{ name: 'id', required: true }],
      render: async ({ id }, { api }) => 'Write to ' + (await api.get_order({ id: Number(id) })).customer,
    }),
  ],
  resources: [
    defineResource({
      uri: 'shop://count',
      name: 'count',
      read: async ({ api }) => String((await api.list_orders_aggregate()).matched),
    }),
  ],
  authenticate(request, { renew }) {
    if (renew || logins === 0) logins++;
    request.headers.cookie = 'session=login-number-' + logins;
  },
});
`;

test("a built project runs its owners' extensions with no install, and names no path or secret", async () => {
  const project = projectFolder();
  project.write('src/extensions.ts', EXTENSIONS);
  project.write('src/shout.ts', "import { upper } from 'upper'; export const shout = upper;");
  project.write('node_modules/upper/index.js', 'exports.upper = (text) => text.toUpperCase();');
  project.write('node_modules/upper/package.json', { name: 'upper', version: '3.2.1', license: 'ISC' });
  project.write('node_modules/upper/LICENSE', 'Use upper freely.');

  const rows = orders(900);
  const api = await mockApi(({ path, headers }) => {
    if (path === '/spec.json') return shop();
    if (headers.cookie !== 'session=login-number-2') return jsonAnswer({}, { status: 401 });
    return path === '/orders' ? rows : rows[path.split('/')[2] - 1];
  });
  const spec = `${api.url}/spec.json?token=url-secret`;
  const report = await project.generate(shop(), { spec, specHeader: ['X-Key: header-secret'], build: true });
  rmSync(project.at('node_modules'), { recursive: true });

  // The config that was printed is the one that starts it, from another working directory.
  const { args } = JSON.parse(report.slice(report.indexOf('\n{'))).mcpServers.shop;
  const server = await connectStdio(args, { cwd: ROOT });
  expect(await server.call('best_order', { status: 'paid' })).toEqual({
    among: 300,
    total: 39.25,
    status: 'PAID',
  });
  expect(await server.failure('best_order', { status: 7 })).toContain('status');
  const { messages } = await server.client.getPrompt({ name: 'chase', arguments: { id: '4' } });
  expect(messages[0].content.text).toBe('Write to Customer 3');
  expect((await server.client.readResource({ uri: 'shop://count' })).contents[0].text).toBe('900');

  const clash = await project.space.run(process.execPath, args, { env: { OWN_NAME: 'get_order_batch' } });
  expect(clash).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('generated for GET /orders/{id}'),
  });

  const thrown = await project.space.run(process.execPath, args, { env: { NO_LOGIN: '1' } });
  expect(thrown).toMatchObject({ status: 2, stdout: '' });
  expect(thrown.stderr).toMatch(/\nError: src\/extensions.ts failed to load: Set the password\n.*\n$/);

  const files = project.snapshot();
  for (const unwanted of [project.space.dir, ROOT, 'url-secret', 'header-secret']) {
    expect(Object.keys(files).filter((path) => files[path].includes(unwanted))).toEqual([]);
  }
  expect(files['vendor/service.ts']).toBe(readFileSync(join(ROOT, 'src/runtime/service.ts'), 'utf8'));
  expect(files['dist/THIRD-PARTY-LICENSES.txt']).toContain('upper 3.2.1 (ISC)\n\nUse upper freely.');
  expect(files['dist/THIRD-PARTY-LICENSES.txt']).toMatch(/^zod [\d.]+ \(MIT\)\n\nMIT License/m);
  expect(report).toMatch(/Made up for \d+ findings:.*no-filter +list_orders/s);
});

test('dist is the same in any folder, whole after a failed build, and never stale', async () => {
  const [project, elsewhere] = [projectFolder(), projectFolder('some/deeper/place')];
  const changed = shop({ ...ORDER_OPERATIONS, 'GET /ping': ping });
  await project.generate(shop(), { build: true });
  project.write('dist/notes.txt', 'mine');

  const extensions = project.read('src/extensions.ts');
  project.append('src/extensions.ts', "import 'left-pad-not-installed';");
  const before = project.snapshot();
  await expect(project.generate(changed, { build: true })).rejects.toThrow(
    /src\/extensions.ts:\d+.*npm install/s,
  );
  expect(project.snapshot()).toEqual(before);

  project.write('src/extensions.ts', extensions);
  await Promise.all([project, elsewhere].map((each) => each.generate(changed, { build: true })));
  expect(snapshot(project.at('dist'))).toEqual({ ...snapshot(elsewhere.at('dist')), 'notes.txt': 'mine' });

  await project.generate(changed);
  expect(project.has('dist/main.js')).toBe(true);
  expect(await project.generate(shop())).toContain('dist/ was out of date');
  expect(snapshot(project.at('dist'))).toEqual({ 'notes.txt': 'mine' });

  // npm's `prepare` needs no install while dist is current, and says what to do when there is none.
  const prepare = (each) => each.node('scripts/build.mjs', '--if-stale');
  expect(await prepare(elsewhere)).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(await prepare(project)).toMatchObject({ status: 1, stderr: expect.stringContaining('npm install') });
});

test('an edit to the runtime is built in', async () => {
  const project = projectFolder();
  await project.generate();
  project.append('vendor/main.ts', "console.error('Patched');");
  await project.generate(shop(), { build: true });
  expect(await project.node('dist/main.js', '--version')).toMatchObject({ status: 0, stderr: 'Patched\n' });
});

test.each(['direct', 'discovery'])(
  'a project in %s mode builds itself and passes its own tests',
  async (mode) => {
    const project = projectFolder();
    await project.generate(shop(), { mode });
    project.install();
    const prepare = () => project.node('scripts/build.mjs', '--if-stale');
    expect(await prepare()).toEqual({ status: 0, stdout: '', stderr: '' });
    const { status, stdout } = await project.node('--test', '--test-reporter=tap', 'test/server.test.mjs');
    expect([status, /# pass (\d+)/.exec(stdout)[1]], stdout).toEqual([0, '3']);

    const builtAt = statSync(project.at('dist/main.js')).mtimeMs;
    await prepare();
    expect(statSync(project.at('dist/main.js')).mtimeMs).toBe(builtAt);
    project.append('src/extensions.ts', 'syntax error');
    utimesSync(project.at('dist/build.json'), 1, 1);
    expect(await prepare()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('src/extensions.ts'),
    });
    expect(project.has('dist/main.js')).toBe(true);
  },
);

test("the package's command is the entry point that the tests run", async () => {
  const project = projectFolder();
  await project.generate();
  const { bin } = JSON.parse(project.read('package.json'));
  expect(Object.values(bin).map(project.at)).toEqual([binOf(project.out)]);
});

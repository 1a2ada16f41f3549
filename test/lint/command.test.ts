import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { specOf } from '../support/specs.ts';
import { workspace } from '../support/workspace.ts';
import { bareList, list } from './support.ts';

test('a finding names its own file, relative to the working directory, and fails the run', async () => {
  const { write, shimwright } = workspace();
  write('api/main.json', { ...bareList, paths: { '/orders': { $ref: 'parts/orders.yaml' } } });
  write('api/parts/orders.yaml', `# Orders\nget: ${JSON.stringify(list())}\n`);
  const { status, stdout } = await shimwright(['lint', 'api/main.json'], { env: { FORCE_COLOR: undefined } });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /GET \/orders .* api\/parts\/orders.yaml:2:1\n +1 │ # Orders\n +2 │ get: .*\n +│ \^{3}\n/,
  );
  expect(stdout).not.toContain('\u001b');
});

test('an unreadable spec is exit 2, and costs the others nothing', async () => {
  const { write, shimwright } = workspace();
  write('good.json', bareList);
  write('bad.yaml', 'a: [1\nb: 2');
  const { status, stdout, stderr } = await shimwright([
    'lint',
    'bad.yaml',
    'good.json',
    'gone.json',
    '--format',
    'json',
  ]);
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    results: [{ spec: 'good.json' }],
    unreadable: [{ spec: 'bad.yaml' }, { spec: 'gone.json' }],
  });
  expect(stderr).toMatch(/bad\.yaml[\s\S]*gone\.json/);
});

test('a baseline passes old findings from any directory, and fails a new one', async () => {
  const { dir, write, shimwright } = workspace();
  write('api/spec.json', bareList);
  const accepted = await shimwright([
    'lint',
    'api/spec.json',
    '--baseline',
    'known.json',
    '--update-baseline',
  ]);
  expect(accepted.status).toBe(0);

  write('api/spec.json', specOf({ 'GET /users': list({}, 'listUsers'), 'GET /orders': list() }));
  const args = ['lint', 'spec.json', '--baseline', '../known.json', '--format', 'json'];
  const { status, stdout, stderr } = await shimwright(args, { cwd: join(dir, 'api') });
  expect(new Set(JSON.parse(stdout).results[0].findings.map(({ path }) => path))).toEqual(
    new Set(['/users']),
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('2 new errors')]);
});

test('a spec named twice is linted once, and an override that matches nothing is pointed out', async () => {
  const { write, shimwright } = workspace();
  write('spec.json', bareList);
  write(
    'shimwright.config.yaml',
    'lint: {failOn: never, overrides: [{paths: /ordres, rules: {no-filter: off}}]}',
  );
  const { status, stdout, stderr } = await shimwright([
    'lint',
    'spec.json',
    './spec.json',
    '--format',
    'json',
  ]);
  expect([status, JSON.parse(stdout).results.length]).toEqual([0, 1]);
  expect(stderr).toContain('"/ordres" matches no path');
});

test('the HTML page goes to --output, with spec text as text', async () => {
  const { dir, write, shimwright } = workspace();
  const markup = '</script><!--<img src=x>';
  write('spec.json', { ...specOf({ [`GET /${markup}`]: list() }), info: { title: markup, version: '1' } });
  const flags = ['--format', 'html', '--output', 'out/page.html', '--fail-on', 'never'];
  const { status, stdout } = await shimwright(['lint', 'spec.json', ...flags]);
  const page = readFileSync(join(dir, 'out/page.html'), 'utf8');
  expect([status, stdout]).toEqual([0, '']);
  expect(page).toContain('no-filter');
  expect(page).not.toMatch(/<img|<!--/);
});

test.for([
  [['--min-score', 'high'], 'from 0 to 100'],
  [['--update-baseline'], 'needs --baseline'],
  [['--baseline', 'none.json'], 'Create it with --update-baseline'],
  [['--output', './spec.json'], 'would overwrite spec.json'],
])('%j is wrong usage', async ([flags, message]) => {
  const { write, shimwright } = workspace();
  write('spec.json', bareList);
  const { status, stdout, stderr } = await shimwright(['lint', 'spec.json', ...flags]);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
});

import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Baseline } from '../../src/lint/baseline.ts';
import { workspace } from '../support/workspace.ts';

const finding = (rule, path) => ({ rule, method: 'GET', path });
const open = (file) => Baseline.read(file, { mayBeMissing: true });

async function update(file, spec, findings, leftOut = []) {
  const baseline = await open(file);
  baseline.accept(spec, findings, leftOut);
  baseline.write();
  return readFileSync(file, 'utf8');
}

test("the file is sorted, and an update keeps other specs' and left-out operations' entries", async () => {
  const { dir } = workspace();
  const file = join(dir, 'ci/known.json');
  await update(file, join(dir, 'z.yaml'), [
    finding('no-sort', '/b'),
    finding('no-sort', '/a'),
    finding('no-batch', '/c'),
  ]);
  await update(file, join(dir, 'a.yaml'), [{ rule: 'auth-not-applied', subject: 'key' }]);
  const text = await update(file, join(dir, 'z.yaml'), [finding('no-filter', '/b')], ['GET /a']);
  const specs = {
    '../a.yaml': ['auth-not-applied key'],
    '../z.yaml': ['no-filter GET /b', 'no-sort GET /a'],
  };
  expect(text).toBe(`${JSON.stringify({ version: 1, specs }, null, 2)}\n`);
});

test('an entry excuses one finding of its own spec, whatever its parameters are called', async () => {
  const { dir } = workspace();
  const [file, spec] = [join(dir, 'known.json'), join(dir, 'a.yaml')];
  await update(file, spec, [finding('no-batch', '/a/{id}'), finding('no-sort', '/gone')]);
  const baseline = await open(file);
  const now = [finding('no-batch', '/a/{key}'), finding('no-batch', '/a/{name}')];
  expect(baseline.match(spec, now, [])).toEqual({ fresh: [now[1]], known: 1, fixed: 1 });
  expect(baseline.match(join(dir, 'b.yaml'), now, []).fresh).toEqual(now);

  symlinkSync(dir, join(dir, 'link'));
  expect(baseline.match(join(dir, 'link/a.yaml'), now, []).known).toBe(1);
});

test('specs at one URL are told apart by their query, which is not stored', async () => {
  const file = join(workspace().dir, 'known.json');
  const url = (query) => `http://me:hunter2@127.0.0.1/docs?${query}`;
  await update(file, url('group=a&token=first'), [finding('no-sort', '/a')]);
  expect(await update(file, url('group=b&token=first'), [])).not.toMatch(/hunter2|first|group/);
  expect((await open(file)).match(url('group=a&token=second'), [finding('no-sort', '/a')], []).known).toBe(1);
});

test.for([
  [{ version: 2, specs: {} }, /needs a newer Shimwright/],
  [{ openapi: '3.0.3' }, /is not a lint baseline/],
  ['<<<<<<< HEAD\n{"version": 1', /known\.json/],
])('what is not a baseline is refused, even for an update', async ([content, message]) => {
  await expect(open(workspace().write('known.json', content))).rejects.toThrow(message);
});

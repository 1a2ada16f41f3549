import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, workspace } from '../support/workspace.ts';

test('the import check refuses each import that runs the wrong way', async () => {
  const space = workspace();
  space.write('src/runtime/a.ts', "import type { Api } from '../model/api.ts';");
  space.write('src/lint/rules/b.ts', "await import('../../plan/build-plan.ts');");
  space.write('src/plan/c.ts', "import '../runtime/a.ts';");
  const { status, stderr } = await space.run(process.execPath, [join(ROOT, 'scripts/check-imports.mjs')]);
  expect(status).toBe(1);
  expect(stderr.trim().split('\n').sort()).toEqual([
    'lint/rules/b.ts: lint may not import plan/build-plan.ts',
    'runtime/a.ts: runtime may not import model/api.ts',
  ]);
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeTickets } from '../../demo/helpdesk-data.ts';
import { ROOT, workspace } from '../support/workspace.ts';

test('the demo answers the question in one call, and ends by reading a PDF', async () => {
  const { status, stdout, stderr } = await workspace().run(process.execPath, ['demo/run.ts'], { cwd: ROOT });
  expect(status, stderr).toBe(0);

  const expected = makeTickets().filter(({ priority, status }) => priority === 'high' && status === 'open');
  expect([...stdout.matchAll(/^ {2}#(\d+)/gm)].map(([, id]) => Number(id))).toEqual(
    expected.map(({ id }) => id),
  );
  expect(stdout).toMatch(/^Without shims +201 +[\d,]+ +201\nWith shims +1 +\d+ +201$/m);
  expect(stdout).toContain(`Incident report for ticket ${expected[0].id}`);
});

test('generated/helpdesk is current (npm run refresh)', async () => {
  const args = [
    'generate',
    'specs/helpdesk.yaml',
    '--out',
    join('generated', 'helpdesk'),
    '--no-build',
    '--check',
  ];
  const { status, stdout, stderr } = await workspace().shimwright(args, { cwd: ROOT });
  expect(status, stdout + stderr).toBe(0);
});

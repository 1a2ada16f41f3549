import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { ROOT, workspace } from '../support/workspace.ts';
import { condaProgram } from './support/programs.ts';

const WORKFLOW = join(ROOT, 'docs/ci/github-workflow.yml');

/** Runs a job's commands on the helpdesk, with this checkout standing for the one that the job builds. */
async function runJob(commands) {
  const { dir, write, run } = workspace();
  write('openapi.yaml', readFileSync(join(ROOT, 'specs/helpdesk.yaml')));
  symlinkSync(ROOT, join(dir, '.shimwright'));
  const env = { SPEC: 'openapi.yaml', GITHUB_STEP_SUMMARY: 'summary.md' };
  return { ...(await run('bash', ['-ec', commands.join('\n')], { env })), files: readdirSync(dir) };
}

test('the GitHub workflow passes actionlint', async () => {
  const result = await workspace().run(condaProgram('actionlint', '1.7'), [WORKFLOW]);
  expect(result).toEqual({ status: 0, stdout: '', stderr: '' });
});

test('the GitHub workflow writes its reports, annotates and fails', async () => {
  const { steps } = load(readFileSync(WORKFLOW, 'utf8')).jobs.lint;
  const { status, stdout, files } = await runJob(
    steps.map(({ run }) => run).filter((run) => run?.includes(' lint ')),
  );
  expect([status, stdout]).toEqual([1, expect.stringContaining('::error file=openapi.yaml,')]);
  expect(files).toEqual(expect.arrayContaining(['summary.md', 'shimwright.html', 'shimwright.sarif']));
});

test('the GitLab job writes its artifacts and fails', async () => {
  const { script, artifacts } = load(readFileSync(join(ROOT, 'docs/ci/gitlab-job.yml'), 'utf8'))[
    'agent-friendliness'
  ];
  const { status, files } = await runJob(script);
  expect(status).toBe(1);
  expect(files).toEqual(expect.arrayContaining([...artifacts.paths, artifacts.reports.codequality]));
});

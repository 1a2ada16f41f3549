import { expect, test } from 'vitest';
import { is } from '../shims/support.ts';
import { giteaForTests } from './support/gitea-tests.ts';

const gitea = giteaForTests();

async function connect() {
  const flags = ['--include', 'tag:issue', '--mode', 'direct', '--batch-writes'];
  const server = await gitea.connect({ flags });
  return (tool, toolArguments) => server.call(tool, { ...gitea.repo, ...toolArguments });
}

async function issuesByDirectHttp() {
  const { owner, repo } = gitea.repo;
  const issues = [];
  for (let page = 1; ; page++) {
    const rows = await gitea.api('GET', `/repos/${owner}/${repo}/issues?state=all&limit=50&page=${page}`);
    if (rows.length === 0) return issues;
    issues.push(...rows);
  }
}

const numbersOf = (issues) => issues.map(({ number }) => number);
const openOnes = (issues) => issues.filter(({ state }) => state === 'open');

test('one call ranks assignees by their open bugs', async () => {
  const call = await connect();
  const { groups, complete } = await call('issue_list_issues_aggregate', {
    where: [is('state', 'eq', 'open'), is('labels.name', 'eq', 'bug'), is('assignees', 'exists', true)],
    group_by: ['assignees.login'],
    limit: 3,
  });

  const bugs = openOnes(await issuesByDirectHttp()).filter(({ labels }) =>
    labels.some(({ name }) => name === 'bug'),
  );
  const logins = bugs.flatMap(({ assignees }) => assignees ?? []).map(({ login }) => login);
  const ranking = [...new Set(logins)]
    .sort()
    .map((login) => ({ 'assignees.login': login, count: logins.filter((other) => other === login).length }))
    .sort((a, b) => b.count - a.count);
  expect([groups.length, groups, complete]).toEqual([3, ranking.slice(0, 3), true]);
});

test('one call finds the issues of a month with more than 3 comments, closed ones too', async () => {
  const call = await connect();
  const { items, complete } = await call('issue_list_issues', {
    where: [
      is('comments', 'gt', 3),
      is('created_at', 'gte', '2026-10-01'),
      is('created_at', 'lte', '2026-10-31'),
    ],
    select: ['number'],
    limit: 100,
  });

  const isInOctober = ({ created_at }) => new Date(created_at).toISOString().startsWith('2026-10');
  const expected = (await issuesByDirectHttp()).filter((issue) => issue.comments > 3 && isInOctober(issue));
  expect(new Set(expected.map(({ state }) => state))).toEqual(new Set(['open', 'closed']));
  expect([numbersOf(items), complete]).toEqual([numbersOf(expected), true]);
});

test('one call closes 40 issues, and a dry run none', async () => {
  const call = await connect();
  const open = numbersOf(openOnes(await issuesByDirectHttp()));
  const chosen = open.slice(0, 40);
  const args = {
    each: chosen.map((index) => ({ index })),
    body: { state: 'closed' },
    select: ['number', 'state'],
  };

  await call('issue_edit_issue_batch', { ...args, dry_run: true });
  expect(numbersOf(openOnes(await issuesByDirectHttp()))).toEqual(open);

  const { results } = await call('issue_edit_issue_batch', args);
  expect(results).toEqual(chosen.map((number) => ({ outcome: 'done', data: { number, state: 'closed' } })));
  expect(numbersOf(openOnes(await issuesByDirectHttp()))).toEqual(open.slice(40));
});

import { beforeAll, expect, test } from 'vitest';
import { compile } from '../../src/cli/compile.ts';
import { giteaForTests } from './support/gitea-tests.ts';

const gitea = giteaForTests();
beforeAll(addMoreKinds);

/** The seed is mostly issues. This gives other collections data, some of it more than Gitea's cap of 50. */
async function addMoreKinds() {
  const repo = `/repos/${gitea.repo.owner}/${gitea.repo.repo}`;
  const post = (path, body) => gitea.api('POST', path, body);
  for (let number = 1; number <= 60; number++) {
    await post(`${repo}/milestones`, { title: `Sprint ${number}` });
    await post(`${repo}/issues/7/comments`, { body: `Note ${number}` });
    await post(`${repo}/issues/7/times`, { time: 60 });
    await post(`/orgs/${gitea.repo.owner}/labels`, { name: `area ${number}`, color: '#0055aa' });
    await post(`${repo}/actions/variables/FLAG_${number}`, { value: 'on' });
    // With the owners' team, exactly one full page.
    if (number <= 49)
      await post(`/orgs/${gitea.repo.owner}/teams`, {
        name: `team-${number}`,
        units: ['repo.code'],
        permission: 'read',
      });
    if (number <= 30) await post(`${repo}/issues/7/dependencies`, { ...gitea.repo, index: 100 + number });
  }
  await post(`${repo}/issues/7/reactions`, { content: 'heart' });
  await gitea.api('PUT', `${repo}/topics`, { topics: ['support', 'billing'] });
  await gitea.api('PUT', `/user/starred/${gitea.repo.owner}/${gitea.repo.repo}`);
  await gitea.api('PUT', '/user/following/dev1');
}

const pathValues = () => ({
  ...gitea.repo,
  org: gitea.repo.owner,
  username: 'tester',
  user: 'tester',
  index: 7,
  id: 1,
  ref: 'main',
  sha: 'main',
});

/** Gitea's own count, read the plain way: small pages until one is empty or comes again. */
async function countDirectly(path, query) {
  const pages = new Set();
  let count = 0;
  for (let number = 1; ; number++) {
    const reply = await gitea.api(
      'GET',
      `${path}?${new URLSearchParams({ ...query, page: number, limit: 17, per_page: 17 })}`,
    );
    const rows = Array.isArray(reply) ? reply : (Object.values(reply ?? {}).find(Array.isArray) ?? []);
    // Gitea lists a team's units in a random order, so rows are compared by id.
    const page = JSON.stringify(rows.map((row) => row.id ?? row));
    if (rows.length === 0 || pages.has(page)) return count;
    pages.add(page);
    count += rows.length;
  }
}

test('every GET collection with data gives the right count, and proves it', async () => {
  const { facts, plan } = await compile(gitea.specUrl, { name: 'gitea' });
  const server = await gitea.connect({ through: 'serve' });
  const outcomes = { right: [], incomplete: [], wrong: [] };

  for (const entry of plan
    .entries()
    .filter(({ method, kinds }) => method === 'GET' && kinds.includes('aggregate'))) {
    const { parameters } = facts.operations.find(
      ({ operation }) => operation.method === 'GET' && operation.path === entry.path,
    ).operation;
    const required = parameters.filter((parameter) => parameter.required);
    const given = Object.fromEntries(required.map(({ name }) => [name, pathValues()[name]]));
    if (Object.values(given).includes(undefined)) continue;

    const path = entry.path.replace(/\{(\w+)\}/g, (_, name) => given[name]);
    const hasState = parameters.some(({ name }) => name === 'state');
    const expected = await countDirectly(path, hasState ? { state: 'all' } : {}).catch(() => 0);
    if (expected === 0) continue;

    const result = await server.call('call_read_tool', { name: `${entry.name}_aggregate`, args: given });
    if (!result.complete) outcomes.incomplete.push(`${path} (${expected}): ${result.stopped}`);
    else
      outcomes[result.matched === expected ? 'right' : 'wrong'].push(
        `${path}: ${result.matched} of ${expected}`,
      );
  }

  expect(outcomes.wrong).toEqual([]);
  expect(outcomes.incomplete).toEqual([]);
  expect(outcomes.right.length).toBeGreaterThan(55);
});

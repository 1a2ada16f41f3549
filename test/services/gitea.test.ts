import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectStdio, serverCommand } from '../support/server.ts';
import { startGitea } from './support/gitea.ts';

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

test("a server generated from Gitea's own spec counts open issues by label in one call", async () => {
  const { args } = await serverCommand(gitea.specUrl, { through: 'generate', compile: ['--name', 'gitea'] });
  const server = await connectStdio(args, { env: gitea.env });

  const { text, texts } = await server.attempt('call_read_tool', {
    name: 'issue_list_issues_aggregate',
    args: { ...gitea.repo, state: 'open', group_by: ['labels.name'] },
  });

  const { groups, matched, complete } = JSON.parse(texts[0]);
  expect({ matched, complete }).toEqual({ matched: 202, complete: true });
  expect(groups).toContainEqual({ 'labels.name': 'bug', count: 82 });
  expect(countTokens(text)).toBeLessThan(300);
});

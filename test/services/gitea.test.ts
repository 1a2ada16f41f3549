import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { giteaForTests } from './support/gitea-tests.ts';

const gitea = giteaForTests();

test("a server generated from Gitea's own spec counts open issues by label in one call", async () => {
  const server = await gitea.connect();

  const { text, texts } = await server.attempt('call_read_tool', {
    name: 'issue_list_issues_aggregate',
    args: { ...gitea.repo, state: 'open', group_by: ['labels.name'] },
  });

  const { groups, matched, complete } = JSON.parse(texts[0]);
  expect({ matched, complete }).toEqual({ matched: 202, complete: true });
  expect(groups).toContainEqual({ 'labels.name': 'bug', count: 82 });
  expect(countTokens(text)).toBeLessThan(300);
});

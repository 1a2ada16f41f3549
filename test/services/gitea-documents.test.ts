import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { PDF_HEADING } from './support/gitea.ts';
import { giteaForTests } from './support/gitea-tests.ts';

const gitea = giteaForTests();

async function connect() {
  const server = await gitea.connect();
  return async (name, args) => {
    const { isError, text, texts } = await server.attempt('call_read_tool', {
      name,
      args: { ...gitea.repo, ...args },
    });
    expect(isError, text).toBe(false);
    return { value: JSON.parse(texts[0]), tokens: countTokens(text) };
  };
}

test('a PDF is read as an attachment in two calls, and as a repository file in one', async () => {
  const read = await connect();
  const { value: issue } = await read('issue_get_issue', { index: 7 });
  const { value: attached } = await read('issue_get_issue', { index: 7, read_file: issue.assets[0].name });
  expect(attached).toMatchObject({
    media_type: 'application/pdf',
    text: expect.stringContaining(PDF_HEADING),
  });

  const filepath = 'incident.pdf';
  expect((await read('repo_get_raw_file', { filepath })).value).toEqual(attached);
  expect((await read('repo_get_contents', { filepath })).value.content_document).toEqual(attached);
});

test('a default page of issues takes at most 4,000 tokens', async () => {
  const { value, tokens } = await (await connect())('issue_list_issues', {});
  expect(value.items).toHaveLength(20);
  expect(Object.keys(value.items[0])).toEqual(
    expect.arrayContaining(['number', 'title', 'body', 'user.login']),
  );
  expect(tokens).toBeLessThanOrEqual(4000);
});

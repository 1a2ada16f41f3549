import { afterAll, beforeAll } from 'vitest';
import { connectStdio, serverCommand } from '../../support/server.ts';
import { startGitea } from './gitea.ts';

/** One Gitea for the tests of a file. What `startGitea` gives is there once they begin. */
export function giteaForTests() {
  const gitea = {
    /** A client of a server for Gitea's own spec, which is a generated project unless `through` says `serve`. */
    async connect({ flags = [], through = 'generate' } = {}) {
      const { args } = await serverCommand(gitea.specUrl, {
        through,
        compile: ['--name', 'gitea', ...flags],
      });
      return connectStdio(args, { env: gitea.env });
    },
  };
  beforeAll(async () => {
    Object.assign(gitea, await startGitea());
  });
  afterAll(() => gitea.stop?.());
  return gitea;
}

// Installs from the npm registry, as users do, far from this checkout and its node_modules.
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { shop, snapshot } from '../emit/support.ts';
import { mockApi } from '../support/mock-api.ts';
import { toolCaller } from '../support/server.ts';
import { orders } from '../support/specs.ts';
import { CLI, ROOT, workspace } from '../support/workspace.ts';

// `npm run` puts this checkout's programs on the path, where they could stand in for missing ones.
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(delimiter);

function machine() {
  const space = workspace();
  space.write('spec.json', shop());
  const at = (path) => join(space.dir, path);
  // npx keeps what it installs beside npm's cache, which would fill up with these.
  const env = { ...process.env, PATH, npm_config_cache: at('npm-cache') };

  async function run(folder, command, ...args) {
    const { status, stdout, stderr } = await space.run(command, args, { cwd: folder, env });
    expect(status, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  return {
    ...space,
    at,
    run,
    /** Gives the tarball's path. */
    async pack(folder) {
      const output = await run(folder, 'npm', 'pack', '--pack-destination', space.dir);
      return at(output.trim().split('\n').at(-1));
    },
    /** Makes a repository of a folder, and gives its git URL. */
    async publish(folder) {
      await run(folder, 'git', 'init', '-q');
      await run(folder, 'git', 'add', '-A');
      await run(
        folder,
        'git',
        '-c',
        'user.name=Test',
        '-c',
        'user.email=test@example.com',
        'commit',
        '-qm',
        'All',
      );
      return `git+${pathToFileURL(folder)}`;
    },
    async expectAnswerFrom(...npxArguments) {
      const api = await mockApi(() => orders(30));
      const args = ['--yes', ...npxArguments, '--base-url', api.url];
      const client = new Client({ name: 'shimwright-tests', version: '1' });
      onTestFinished(() => client.close());
      await client.connect(new StdioClientTransport({ command: 'npx', args, cwd: space.dir, env }), {
        timeout: 240_000,
      });
      expect(await toolCaller(client).call('list_orders_aggregate')).toMatchObject({
        matched: 30,
        complete: true,
      });
    },
  };
}

test.each(['tarball', 'git URL'])('Shimwright from a %s generates a server that answers', async (source) => {
  const { at, dir, run, write, pack, publish, expectAnswerFrom } = machine();
  const tracked = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of tracked.split('\0').filter((each) => each !== '' && existsSync(join(ROOT, each)))) {
    cpSync(join(ROOT, path), at(`checkout/${path}`));
  }
  if (source === 'tarball') await run(at('checkout'), 'npm', 'ci');
  const shimwright = source === 'tarball' ? await pack(at('checkout')) : await publish(at('checkout'));

  write('tools/package.json', { private: true });
  await run(at('tools'), 'npm', 'install', shimwright);
  await run(dir, at('tools/node_modules/.bin/shimwright'), 'generate', 'spec.json', '--out', 'out');
  await expectAnswerFrom('./out');
  expect(existsSync(at('out/node_modules'))).toBe(false);
  expect(Object.keys(snapshot(at('out')))).toEqual(
    expect.arrayContaining(['.gitignore', '.env.example', 'vendor/LICENSE']),
  );
});

test('a generated project stands alone, from its folder, a tarball, a git URL and a clone', async () => {
  const { at, dir, run, pack, publish, expectAnswerFrom } = machine();
  const generate = (out, ...flags) => run(dir, 'node', CLI, 'generate', 'spec.json', '--out', out, ...flags);
  await generate('out');
  await expectAnswerFrom('./out');
  await expectAnswerFrom('--package', await pack(at('out')), 'shop-mcp');
  const url = await publish(at('out'));
  await expectAnswerFrom(url);

  await run(dir, 'git', 'clone', '-q', '-c', 'core.autocrlf=true', at('out'), 'clone');
  expect(existsSync(at('clone/dist'))).toBe(false);
  await run(at('clone'), 'npm', 'install');
  await run(at('clone'), 'npm', 'install', 'ms');
  for (const script of ['typecheck', 'build', 'test']) await run(at('clone'), 'npm', 'run', script);
  await generate('clone', '--check');
  await generate('clone');
  expect(JSON.parse(readFileSync(at('clone/package.json'), 'utf8')).dependencies).toHaveProperty('ms');
  expect(existsSync(at('clone/node_modules/shimwright'))).toBe(false);

  // The Dockerfile's last stage has only these two.
  mkdirSync(at('image'));
  for (const path of ['package.json', 'dist'])
    cpSync(at(`clone/${path}`), at(`image/${path}`), { recursive: true });
  expect(await run(at('image'), 'node', 'dist/main.js', '--help')).toContain('--base-url');
});

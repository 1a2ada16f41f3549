import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from '../support/generate.mjs';
import { inTurn, timed, timeNode } from '../support/measure.mjs';
import { SPECS } from '../support/paths.mjs';
import { folderMegabytes, scratch } from '../support/scratch.mjs';
import { openServer } from '../support/stdio-client.mjs';
import { compare, limit } from './compare.mjs';
import { generatorPeer } from './peers.mjs';

export async function firstAnswer({ url }) {
  const ours = async () => {
    const server = await openServer([(await generate(SPECS.GitHub)).bin, '--base-url', url]);
    await server.call('call_read_tool', { name: 'meta_root', args: {} });
    await server.close();
  };
  const peer = async () => {
    const cwd = scratch();
    await timeNode(generatorPeer(SPECS.GitHub, cwd, url));
    execSync('npm install && npm run build', { cwd, stdio: 'pipe' });
    const server = await openServer([join(cwd, 'build/index.js')], { env: { API_BASE_URL: url } });
    await server.call(server.tools.find(({ name }) => /^meta.?root$/i.test(name)).name, {});
    await server.close();
  };
  const timeOf = (work) => async () => (await timed(work)).ms;
  const times = await inTurn(3, { ours: timeOf(ours), peer: timeOf(peer) });
  compare("Spec to a generated server's first answer, GitHub", 'ms', times, { atMost: 0.1 });
}

function withOutputSize(cost, out) {
  const written = folderMegabytes(out);
  rmSync(out, { recursive: true });
  return { ...cost, written };
}

export async function largeSpecs({ url }) {
  const { ours, peer } = await inTurn(3, {
    async ours() {
      const cost = await generate(SPECS.Graph, ['--no-build']);
      return withOutputSize(cost, cost.out);
    },
    async peer() {
      const out = scratch();
      return withOutputSize(await timeNode(generatorPeer(SPECS.Graph, out, url)), out);
    },
  });
  const both = (key) => ({ ours: ours[key], peer: peer[key] });
  compare('`generate --no-build`, Graph: time', 'ms', both('ms'), { atMost: 1 });
  compare('`generate --no-build`, Graph: memory', 'MB', both('megabytes'), { atMost: 0.5 });
  compare('`generate --no-build`, Graph: output', 'MB', both('written'), { atMost: 0.1 });

  const beta = await generate(SPECS['Graph beta']);
  limit('`generate`, Graph beta: time', 'ms', beta.ms, 20_000);
  limit('`generate`, Graph beta: memory', 'MB', beta.megabytes, 2000);
  const { search } = await inTurn(5, {
    async search() {
      const server = await openServer([beta.bin, '--base-url', url], { measureMemory: true });
      await server.call('search_tools', { query: 'list the members of a group' });
      return { ms: server.elapsed(), megabytes: await server.close() };
    },
  });
  limit('Spawn to a first search, Graph beta: time', 'ms', search.ms, 2000);
  limit('Spawn to a first search, Graph beta: memory', 'MB', search.megabytes, 400);
}

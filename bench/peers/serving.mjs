import { generate } from '../support/generate.mjs';
import { callsPerSecond, inTurn } from '../support/measure.mjs';
import { CLI, SPECS } from '../support/paths.mjs';
import { writeShopSpec } from '../support/shop.mjs';
import { openServer } from '../support/stdio-client.mjs';
import { compare } from './compare.mjs';
import { bundleFloor, proxyPeer } from './peers.mjs';

const WARM_UP_CALLS = 3000;
const TIMED_CALLS = 8000;

const startOf = (args) => async () => {
  const server = await openServer(args);
  const ms = server.elapsed();
  await server.close();
  return ms;
};

export async function coldStart({ url }) {
  const floor = startOf([await bundleFloor(), url]);
  for (const api of ['GitHub', 'Graph']) {
    const { bin } = await generate(SPECS[api]);
    const times = await inTurn(15, {
      ours: startOf([bin, '--base-url', url]),
      peer: startOf(proxyPeer(SPECS[api], url, '--tools', 'dynamic')),
      floor,
      ...(api === 'GitHub' && { serve: startOf([CLI, 'serve', SPECS[api], '--base-url', url]) }),
    });
    compare(`Generated server's cold start to \`tools/list\`, ${api}`, 'ms', times, { atMost: 0.5 });
    if (times.serve)
      compare(`\`serve\` cold start, ${api}`, 'ms', { ...times, ours: times.serve }, { atMost: 1.5 });
  }
}

export async function throughput({ url }) {
  const spec = writeShopSpec();
  const commands = {
    ours: [(await generate(spec)).bin, '--base-url', url, '--concurrency', '16'],
    peer: proxyPeer(spec, url),
    floor: [await bundleFloor(), url],
  };
  for (const inFlight of [1, 16]) {
    const rateOf = (args) => async () => {
      const server = await openServer(args);
      const { name } = server.tools.find((tool) => /^get.order$/.test(tool.name));
      const getOrder = async (index) => {
        const text = await server.call(name, { id: index + 1 });
        if (!text.includes('Customer')) throw new Error(`Not an order: ${text}`);
      };
      await callsPerSecond(WARM_UP_CALLS, inFlight, getOrder);
      const rate = await callsPerSecond(TIMED_CALLS, inFlight, getOrder);
      await server.close();
      return rate;
    };
    const contenders = Object.fromEntries(
      Object.entries(commands).map(([name, args]) => [name, rateOf(args)]),
    );
    compare(`Plain calls a second over stdio, ${inFlight} in flight`, '', await inTurn(3, contenders), {
      atLeast: 1.1,
    });
  }
}

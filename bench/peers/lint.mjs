import { inTurn, timeNode } from '../support/measure.mjs';
import { CLI, SPECS } from '../support/paths.mjs';
import { scratch } from '../support/scratch.mjs';
import { compare } from './compare.mjs';
import { lintPeer, QUIET_PEERS } from './peers.mjs';

export async function lint() {
  // Both exit with 1 when they find errors.
  const timeOf = (args) => async () =>
    (await timeNode(args, { allowed: [0, 1], env: QUIET_PEERS, cwd: scratch() })).ms;
  for (const [api, atMost] of Object.entries({ GitHub: 0.25, Stripe: 0.5 })) {
    const times = await inTurn(15, {
      ours: timeOf([CLI, 'lint', SPECS[api]]),
      peer: timeOf(lintPeer(SPECS[api])),
    });
    compare(`\`lint\`, ${api}`, 'ms', times, { atMost });
  }
}

import { inTurn } from '../support/measure.mjs';
import { CLI, SPECS } from '../support/paths.mjs';
import { scratch } from '../support/scratch.mjs';
import { SUMMARIES, timeLinter } from '../support/time-linter.mjs';
import { compare } from './compare.mjs';
import { lintPeer, QUIET_PEERS } from './peers.mjs';

export async function lint() {
  const timeOf = (args, summary) => async () =>
    (await timeLinter(args, summary, { env: QUIET_PEERS, cwd: scratch() })).ms;
  for (const [api, atMost] of Object.entries({ GitHub: 0.25, Stripe: 0.5 })) {
    const times = await inTurn(15, {
      ours: timeOf([CLI, 'lint', SPECS[api]], SUMMARIES.text),
      peer: timeOf(lintPeer(SPECS[api]), SUMMARIES.redocly),
    });
    compare(`\`lint\`, ${api}`, 'ms', times, { atMost });
  }
}

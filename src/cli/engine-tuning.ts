import { setFlagsFromString } from 'node:v8';

const ONE_PASS_FLAGS = [
  // Most of the compiler runs too briefly to repay optimising it, but long enough to leave the interpreter.
  '--interrupt-budget-for-feedback-allocation=200',
  '--baseline-batch-compilation-threshold=256',
  '--interrupt-budget=600000',
  '--max-inlined-bytecode-size-cumulative=200',
  // Nearly all that it allocates lives to the end, so early collections free little.
  '--semi-space-growth-factor=16',
  '--heap-growing-percent=300',
];

/** Suits V8 to a command that compiles a spec and exits, which saves about a quarter of its time. Not for servers. */
export function tuneForOnePass(): void {
  // These are the flags of Node 20's V8. Later versions have renamed some, and complain of those they lack.
  if (process.versions.v8.startsWith('11.')) setFlagsFromString(ONE_PASS_FLAGS.join(' '));
}

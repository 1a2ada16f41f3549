import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

/** Node's arguments that make a process report its peak memory on file descriptor 3. */
export const REPORT_MEMORY = ['--require', fileURLToPath(new URL('peak-memory.cjs', import.meta.url))];

export const megabytesOf = (reportedKibibytes) => (Number(reportedKibibytes) * 1024) / 1e6;

export function median(values) {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}

/** What `work` gives, and how long it took. */
export async function timed(work) {
  const startedAt = performance.now();
  const result = await work();
  return { ms: performance.now() - startedAt, result };
}

/** Runs `node ...args` to its end. Any exit status but those `allowed` is an error, so a crash is never timed. */
export async function timeNode(args, { allowed = [0], env, cwd } = {}) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, [...REPORT_MEMORY, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [stdout, stderr, memory, [status, signal]] = await Promise.all([
    ...child.stdio.slice(1).map((stream) => text(stream)),
    once(child, 'exit'),
  ]);
  const ms = performance.now() - startedAt;
  if (!allowed.includes(status))
    throw new Error(`${args[0]} ended with ${status ?? signal}: ${stderr.slice(-400)}`);
  return { ms, megabytes: megabytesOf(memory), stdout, stderr };
}

/** Runs the contenders in turn, round after round, so that a change in the machine's load hits them alike. */
export async function inTurn(rounds, contenders) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(contenders)) samples[name].push(await measure());
  }
  return Object.fromEntries(Object.entries(samples).map(([name, figures]) => [name, mediansOf(figures)]));
}

function mediansOf(samples) {
  if (typeof samples[0] === 'number') return median(samples);
  const keys = Object.keys(samples[0]).filter((key) => typeof samples[0][key] === 'number');
  return Object.fromEntries(keys.map((key) => [key, median(samples.map((sample) => sample[key]))]));
}

/** Calls `work` `count` times with `inFlight` at once, and gives the calls a second. */
export async function callsPerSecond(count, inFlight, work) {
  let started = 0;
  const worker = async () => {
    while (started < count) await work(started++);
  };
  const { ms } = await timed(() => Promise.all(Array.from({ length: inFlight }, worker)));
  return count / (ms / 1000);
}

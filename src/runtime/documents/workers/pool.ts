import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { timerDelay } from '../../http/waiting.ts';
import type { ToolCall } from '../../tools/tool.ts';
import { LimitError, MAX_CONVERSION_MIB } from '../limits.ts';
import type { Job, JobOutcome } from './jobs.ts';

const MAX_WORKERS = 4;
const IDLE_MS = 30_000;
const MEMORY_CHECK_MS = 100;

/** A thread that reaches its heap limit can end the whole process, so the watch on memory must stop it first. */
const HEAP_MIB = MAX_CONVERSION_MIB * (MAX_WORKERS + 2);

const idle = new Map<Worker, NodeJS.Timeout>();
const waiting = new Set<() => void>();
let busy = 0;

/** Runs a job on a thread of its own, which is ended if the call is cancelled or reaches a limit. */
export async function runInWorker(job: Job, call: ToolCall): Promise<JobOutcome> {
  call.signal.throwIfAborted();
  const stop = new AbortController();
  const cancel = () => stop.abort(call.signal.reason);
  call.signal.addEventListener('abort', cancel);
  const timer = setTimeout(() => stop.abort(outOfTime(call)), timerDelay(call.budget.remainingMs));
  try {
    await takeTurn(stop.signal);
    return await work(job, stop).finally(endTurn);
  } finally {
    clearTimeout(timer);
    call.signal.removeEventListener('abort', cancel);
  }
}

function takeTurn(signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const start = () => {
      waiting.delete(start);
      busy++;
      resolve();
    };
    if (busy < MAX_WORKERS) return start();
    waiting.add(start);
    signal.addEventListener('abort', () => waiting.delete(start) && reject(signal.reason));
  });
}

function endTurn(): void {
  busy--;
  const [next] = waiting;
  next?.();
}

async function work(job: Job, stop: AbortController): Promise<JobOutcome> {
  const worker = takeIdleWorker() ?? startWorker();
  // Only the process's memory includes a thread's buffers, which is where a compressed stream expands.
  const memoryAtStart = process.memoryUsage.rss();
  // What a neighbour used is not given back as soon as it ends, so its share stays.
  let mostBusy = busy;
  const watch = setInterval(() => {
    mostBusy = Math.max(mostBusy, busy);
    const grownMiB = (process.memoryUsage.rss() - memoryAtStart) / 2 ** 20;
    if (grownMiB > MAX_CONVERSION_MIB * mostBusy) stop.abort(outOfMemory());
  }, MEMORY_CHECK_MS);
  try {
    worker.postMessage(job);
    const [outcome] = await once(worker, 'message', { signal: stop.signal });
    rest(worker);
    return outcome;
  } catch (error) {
    void worker.terminate();
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    clearInterval(watch);
  }
}

function startWorker(): Worker {
  const worker = new Worker(new URL('./worker.js', import.meta.url), {
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB, maxYoungGenerationSizeMb: 64 },
    // It needs no credentials, and what its libraries print must never reach the protocol on stdout.
    env: {},
    stdout: true,
    stderr: true,
  });
  const forget = () => {
    clearTimeout(idle.get(worker));
    idle.delete(worker);
  };
  return worker.on('error', forget).on('exit', forget);
}

function takeIdleWorker(): Worker | undefined {
  const [worker] = idle.keys();
  if (!worker) return undefined;
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  return worker;
}

function rest(worker: Worker): void {
  worker.unref();
  const retire = () => idle.delete(worker) && worker.terminate();
  idle.set(worker, setTimeout(retire, IDLE_MS).unref());
}

function outOfTime({ budget }: ToolCall): LimitError {
  return new LimitError(
    `${budget.outOfTimeMessage} The file was still being converted. Of a PDF, ask for some pages.`,
  );
}

function outOfMemory(): LimitError {
  return new LimitError(
    `Converting the file takes more than the limit of ${MAX_CONVERSION_MIB} MiB of memory.`,
  );
}

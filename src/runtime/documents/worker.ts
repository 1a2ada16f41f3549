// The entry of the threads that convert files. It is bundled as worker.js, beside every other chunk.
import { parentPort } from 'node:worker_threads';
import { messageOf, ToolError } from '../errors.ts';
import { clip } from '../words.ts';
import { LimitError, UnreadableError } from './limits.ts';
import { type Job, type JobOutcome, perform } from './workers/jobs.ts';

// PDF.js leaves promises rejected when a file is damaged, and reports the damage as well.
process.on('unhandledRejection', () => {});

parentPort?.on('message', async (job: Job) => {
  parentPort?.postMessage(await outcomeOf(job));
});

async function outcomeOf(job: Job): Promise<JobOutcome> {
  try {
    return { json: JSON.stringify(await perform(job)) };
  } catch (error) {
    const message = messageOf(error);
    if (error instanceof LimitError) return { failure: 'limit', message };
    if (error instanceof UnreadableError) return { failure: 'unreadable', message };
    if (error instanceof ToolError) return { failure: 'argument', message };
    return {
      failure: 'unreadable',
      message: `The file is damaged and cannot be read (${clip(message, 120)}).`,
    };
  }
}

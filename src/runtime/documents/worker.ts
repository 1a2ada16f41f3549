// The entry of the threads that convert files. It is bundled as worker.js, beside every other chunk.
import { parentPort } from 'node:worker_threads';
import { messageOf, ToolError } from '../errors.ts';
import { clip } from '../text.ts';
import { LimitError, UnreadableError } from './limits.ts';
import { type Job, type JobName, type JobOutcome, type JobTable, LIGHT_JOBS } from './workers/jobs.ts';

const JOBS: JobTable = {
  ...LIGHT_JOBS,
  html: async (text) => (await import('./converters/html.ts')).htmlToMarkdown(text),
  worksheet: async (bytes, options) => (await import('./converters/workbook.ts')).readRows(bytes, options),
  document: async (bytes, options) => (await import('./converters/registry.ts')).convert(bytes, options),
};

// PDF.js leaves promises rejected when a file is damaged, and reports the damage as well.
process.on('unhandledRejection', () => {});

parentPort?.on('message', async (job: Job) => {
  parentPort?.postMessage(await outcomeOf(job));
});

async function outcomeOf<Name extends JobName>({ name, input, options }: Job<Name>): Promise<JobOutcome> {
  try {
    return { json: JSON.stringify(await JOBS[name](input, options)) };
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

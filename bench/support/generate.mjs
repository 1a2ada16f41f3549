import { join } from 'node:path';
import { timeNode } from './measure.mjs';
import { CLI } from './paths.mjs';
import { scratch } from './scratch.mjs';

/** Generates a project in a new folder, and gives what that cost and the server's entry point. */
export async function generate(spec, flags = []) {
  const out = scratch();
  const cost = await timeNode([CLI, 'generate', spec, '--out', out, ...flags]);
  return { ...cost, out, bin: join(out, 'dist/main.js') };
}

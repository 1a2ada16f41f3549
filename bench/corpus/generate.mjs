import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { compile } from '../../src/cli/compile.ts';
import { generate } from '../support/generate.mjs';
import { ROOT } from '../support/paths.mjs';
import { openServer } from '../support/stdio-client.mjs';

const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');

/** Generates a project that lists all its tools, starts it, and checks its types. */
export async function generateSpec(file) {
  const { out, bin } = await generate(file, ['--mode', 'direct']);
  try {
    // Nothing is called, but public specs name real hosts, so the server is pointed at loopback all the same.
    const server = await openServer([bin, '--base-url', 'http://127.0.0.1']);
    await server.close();
    const { tools } = await compile(file);
    const namesOf = (list) => list.map(({ name }) => name).sort();
    assert.deepEqual(namesOf(server.tools), namesOf(tools), 'the server does not list the tools of the plan');

    // The project's dependencies are among Shimwright's own, so those stand in for an install.
    symlinkSync(join(ROOT, 'node_modules'), join(out, 'node_modules'), 'junction');
    await promisify(execFile)(process.execPath, [TSC, '--project', out, '--strict', '--noEmit']).catch(
      (error) => {
        throw new Error(`tsc failed: ${error.stdout}`);
      },
    );
    return { tools: tools.length };
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

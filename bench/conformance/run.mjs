// Runs the MCP conformance suite's generic server scenarios against the generated helpdesk.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { generate } from '../support/generate.mjs';
import { hostServer } from '../support/http-server.mjs';
import { installed, ROOT } from '../support/paths.mjs';
import { scratch } from '../support/scratch.mjs';

// The suite's other scenarios need tools and resources with its own names.
const SCENARIOS = [
  'server-initialize',
  'ping',
  'tools-list',
  'resources-list',
  'prompts-list',
  'dns-rebinding-protection',
];

const { bin } = await generate(join(ROOT, 'specs/helpdesk.yaml'));
const server = await hostServer([bin, '--log', 'off']);
for (const scenario of SCENARIOS) {
  const args = ['server', '--url', server.url, '--scenario', scenario];
  const { status, stdout } = spawnSync(installed('.bin/conformance'), args, {
    cwd: scratch(),
    encoding: 'utf8',
  });
  console.log(`${scenario}: ${status === 0 ? /Passed: .*/.exec(stdout)?.[0] : `FAILED\n${stdout}`}`);
  if (status !== 0) process.exitCode = 1;
}
await server.close();

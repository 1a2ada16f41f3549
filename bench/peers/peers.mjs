import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../../templates/scripts/bundle.mjs';
import { installed } from '../support/paths.mjs';
import { scratch } from '../support/scratch.mjs';

export const proxyPeer = (spec, url, ...flags) => [
  installed('@ivotoby/openapi-mcp-server/bin/mcp-server.js'),
  ...['--api-base-url', url, '--openapi-spec', spec, '--verbose', 'false', ...flags],
];

export const generatorPeer = (spec, out, url) => [
  installed('openapi-mcp-generator/bin/openapi-mcp-generator.js'),
  ...['-i', spec, '-o', out, '-b', url, '--force'],
];

export const lintPeer = (spec) => [installed('@redocly/cli/bin/cli.js'), 'lint', spec, '--format=summary'];
export const QUIET_PEERS = { REDOCLY_TELEMETRY: 'off', REDOCLY_SUPPRESS_UPDATE_NOTICE: 'true' };

export async function bundleFloor() {
  const outfile = join(scratch(), 'bare.mjs');
  const entryPoints = [fileURLToPath(new URL('bare-server.mjs', import.meta.url))];
  await build({ ...BUNDLE_OPTIONS, entryPoints, outfile, splitting: false, minify: true });
  return outfile;
}

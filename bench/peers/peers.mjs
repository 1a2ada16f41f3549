import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../../templates/scripts/bundle.mjs';
import { figure, printRow } from '../support/measure.mjs';
import { installed, scratch } from '../support/paths.mjs';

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

export const COLUMNS = ['Work', 'Shimwright', 'Peer', 'Ratio', 'Target', 'Met', 'Floor'];

/** One row of the report. The target is a ratio to the peer: `atMost` for a cost, `atLeast` for a rate. */
export function compare(work, unit, { ours, peer, floor }, { atMost, atLeast }) {
  const ratio = ours / peer;
  const isMet = atMost === undefined ? ratio >= atLeast : ratio <= atMost;
  const target = atMost === undefined ? `≥ ${atLeast}` : `≤ ${atMost}`;
  const floorCell = floor === undefined ? '' : `${figure(floor, unit)} (${figure(floor / peer)})`;
  printRow([
    work,
    figure(ours, unit),
    figure(peer, unit),
    figure(ratio),
    target,
    isMet ? 'yes' : 'no',
    floorCell,
  ]);
}

/** A row whose target is a figure and not a ratio. */
export function limit(work, unit, ours, under) {
  printRow([work, figure(ours, unit), '', '', `< ${figure(under, unit)}`, ours < under ? 'yes' : 'no', '']);
}

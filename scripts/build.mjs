// Bundles the command into dist/: a launcher, its scripts with their compiled code, and the worker.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../templates/scripts/bundle.mjs';
import { largeSample } from './large-sample.mjs';

/** Leaves out what only other commands load, since reading compiled code takes time even if it never runs. */
const onlyLint = {
  name: 'only-lint',
  setup(esbuild) {
    esbuild.onResolve({ filter: /\.ts$/ }, ({ importer, kind }) => {
      const isOfOtherCommand = /cli[\\/]commands[\\/](?!lint\.ts)/.test(importer);
      return isOfOtherCommand && kind === 'dynamic-import' ? { external: true } : undefined;
    });
  },
};

async function buildScript(outfile, plugins = []) {
  await build({
    ...BUNDLE_OPTIONS,
    entryPoints: ['src/cli/main.ts'],
    outfile,
    plugins: [...plugins, ...BUNDLE_OPTIONS.plugins],
    // V8 can only cache a script. This one is a function, which the launcher calls.
    format: 'cjs',
    splitting: false,
    banner: { js: "(function (require, launcherUrl) { 'use strict';" },
    footer: { js: '})' },
    define: { 'import.meta.url': 'launcherUrl' },
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
    minifyIdentifiers: true,
    // These find files of their own beside themselves, or are too large to gain from bundling.
    external: ['esbuild', 'ts-morph'],
    alias: {
      // Its default entry is UMD, which hides its imports from a bundler.
      'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
      'string-width': './scripts/ascii-width.mjs',
    },
  });
  // esbuild leaves regular expressions as they are, and one wide character would double the cost of reading.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(outfile, readFileSync(outfile, 'utf8').replace(/[\x80-\uffff]/g, escaped));
}

process.chdir(join(import.meta.dirname, '..'));
rmSync('dist', { recursive: true, force: true });

await Promise.all([
  build({
    ...BUNDLE_OPTIONS,
    entryPoints: { worker: 'src/runtime/documents/worker.ts' },
    outdir: 'dist',
  }),
  build({ entryPoints: { cli: 'src/cli/launch.ts' }, outdir: 'dist', format: 'esm' }),
  buildScript('dist/program.cjs'),
  buildScript('dist/lint.cjs', [onlyLint]),
]);
chmodSync('dist/cli.js', 0o755);

function sampleRun(args, messages = []) {
  execFileSync(process.execPath, ['dist/cli.js', ...args], {
    env: { SHIMWRIGHT_SAVE_CODE_CACHE: '1' },
    input: messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''),
  });
}

const hello = {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'build', version: '1' },
};
// Large specs are mostly JSON, get discovery mode and use more of OpenAPI. Small ones do none of that.
const [yamlSpec, jsonSpec] = ['specs/helpdesk.yaml', 'dist/sample.json'];
writeFileSync(jsonSpec, JSON.stringify(largeSample()));
for (const compiling of [[yamlSpec], [jsonSpec]]) {
  sampleRun(['lint', ...compiling, '--fail-on', 'never']);
  sampleRun(
    ['serve', ...compiling],
    [
      { id: 1, method: 'initialize', params: hello },
      { id: 2, method: 'tools/list' },
    ],
  );
}
rmSync(jsonSpec);

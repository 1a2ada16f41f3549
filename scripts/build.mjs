// Bundles the command into dist/. One bundle starts several times faster than a tree of modules.
import { chmodSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from '../templates/scripts/bundle.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

await build({
  ...BUNDLE_OPTIONS,
  entryPoints: { cli: 'src/cli/main.ts', worker: 'src/runtime/documents/worker.ts' },
  outdir: 'dist',
  // These find files of their own beside themselves, or are too large to gain from bundling.
  external: ['esbuild', 'ts-morph'],
  alias: {
    ...BUNDLE_OPTIONS.alias,
    // Its default entry is UMD, which hides its imports from a bundler.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    'string-width': './scripts/ascii-width.mjs',
  },
  logLevel: 'warning',
});
chmodSync('dist/cli.js', 0o755);

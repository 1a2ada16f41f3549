// Bundles the command into dist/. One bundle starts several times faster than a tree of modules.
import { chmodSync, existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

const worker = 'src/runtime/documents/worker.ts';
await build({
  entryPoints: { cli: 'src/cli/main.ts', ...(existsSync(worker) && { worker }) },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // These find files of their own beside themselves, or are too large to gain from bundling.
  external: ['esbuild', 'ts-morph'],
  // Its default entry is UMD, which hides its imports from a bundler.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module';\nconst require = makeRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
chmodSync('dist/cli.js', 0o755);

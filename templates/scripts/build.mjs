// Bundles the server into dist/. npm also runs this, with --if-stale, before `npx`, `npm pack` and an install.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BUILD_RECORD, builtFiles, bundle } from './bundle.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const onlyIfStale = process.argv.includes('--if-stale');

function modifiedAt(path) {
  return statSync(resolve(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function isStale() {
  const sources = ['src', 'vendor', 'scripts'].flatMap((folder) => {
    const entries = readdirSync(join(root, folder), { recursive: true, withFileTypes: true });
    return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  });
  const builtAt = modifiedAt(join(dist, BUILD_RECORD));
  return [...sources, 'package.json', 'package-lock.json'].some((path) => modifiedAt(path) > builtAt);
}

async function build() {
  const esbuild = await import('esbuild');
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const files = await bundle({ build: esbuild.build, workingFolder: root, read });
  // Only now, so that a failed build leaves the last one whole.
  for (const name of builtFiles(dist)) rmSync(join(dist, name));
  mkdirSync(dist, { recursive: true });
  for (const [name, content] of files) writeFileSync(join(dist, name), content);
  chmodSync(join(dist, 'main.js'), 0o755);
}

// A client may be reading stdout for the protocol, so all that is said goes to stderr.
try {
  if (!onlyIfStale || isStale()) await build();
} catch (error) {
  const notInstalled = error.code === 'ERR_MODULE_NOT_FOUND' || /Could not resolve "[^.]/.test(error.message);
  if (notInstalled && onlyIfStale && builtFiles(dist).length > 0) {
    console.error('dist/ may be older than the sources. To build it again, run `npm install`.');
  } else {
    console.error(notInstalled ? `${error.message}\nRun \`npm install\` in ${root}` : error.message);
    process.exitCode = 1;
  }
}

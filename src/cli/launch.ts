#!/usr/bin/env node
// Runs the bundled command from code that the build compiled, which halves a short run. Node's own cache gains
// half as much, and nothing on a first run such as CI's. V8 ignores a cache that another version of it made.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

// Importing this one would also load all of streams and promises, to find its exports.
const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');

const isLint = process.argv[2] === 'lint';
const filename = join(import.meta.dirname, isLint ? 'lint.cjs' : 'program.cjs');
const cacheFile = `${filename}.cache`;

const script = new Script(readFileSync(filename, 'latin1'), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});
// The build sets this for its sample runs, each of which adds the functions that it compiled.
if (process.env.SHIMWRIGHT_SAVE_CODE_CACHE) {
  process.on('exit', () => writeFileSync(cacheFile, script.createCachedData()));
} else if (isLint && process.versions.v8.startsWith('14.')) {
  // Compiles each pattern once, not twice. Another V8 may lack the flag, and code saved under it would be refused.
  process.getBuiltinModule('node:v8').setFlagsFromString('--regexp-tier-up-ticks=0');
}
script.runInThisContext()(createRequire(import.meta.url), import.meta.url);

#!/usr/bin/env node
// Runs the bundled command from V8's compiled code, which Node 20 doesn't keep by itself. Compiling
// anew is a quarter of a short run. V8 ignores a cache that another version of it made.
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

// Importing this one would also load all of streams and promises, to find its exports.
const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');

const filename = fileURLToPath(new URL('./program.cjs', import.meta.url));
const cacheFile = `${filename}.cache`;

const script = new Script(readFileSync(filename, 'latin1'), {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});
// The build sets this for its sample runs, each of which adds the functions that it compiled.
if (process.env.SHIMWRIGHT_SAVE_CODE_CACHE) {
  process.on('exit', () => writeFileSync(cacheFile, script.createCachedData()));
}
script.runInThisContext()(createRequire(import.meta.url), import.meta.url);

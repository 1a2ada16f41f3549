import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lazy } from '../../src/runtime/values.ts';

// Made on first use, since a forked API imports this too and is ended by a signal, with no chance to clean up.
const scratchRoot = lazy(() => {
  const root = mkdtempSync(join(tmpdir(), 'shimwright-bench-'));
  process.on('exit', () => rmSync(root, { recursive: true, force: true }));
  return root;
});

/** A new empty folder, removed when the benchmark ends. */
export const scratch = () => mkdtempSync(join(scratchRoot(), 'run-'));

/** A file in a new folder. Anything but text is written as JSON. */
export function scratchFile(name, content) {
  const file = join(scratch(), name);
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

export function folderMegabytes(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6;
}

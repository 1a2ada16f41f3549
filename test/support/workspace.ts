import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const ROOT = join(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'dist/cli.js');

/** A scratch folder, removed when the test ends, to write files and run commands in. */
export function workspace() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'shimwright-test-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));

  /** Anything but text and bytes is written as JSON. */
  function write(name, content) {
    const file = join(dir, name);
    mkdirSync(dirname(file), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(file, isRaw ? content : JSON.stringify(content, null, 2));
    return file;
  }

  function run(command, args, { cwd = dir, env = {} } = {}) {
    return new Promise((resolve) => {
      const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
      const child = execFile(command, args, options, (error, stdout, stderr) => {
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
      });
      child.stdin.end();
    });
  }

  const shimwright = (args, options) => run(process.execPath, [CLI, ...args], options);
  return { dir, write, run, shimwright };
}

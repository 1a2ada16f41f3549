// Installs a folder's dependencies unless they are there, so that one command works on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2] ?? '.';
if (!existsSync(join(folder, 'node_modules'))) {
  execSync('npm ci --ignore-scripts', { cwd: folder, stdio: ['ignore', process.stderr, process.stderr] });
}

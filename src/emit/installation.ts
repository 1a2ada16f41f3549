import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withUnixLineEndings } from './hash.ts';

export interface PackageJson {
  version: string;
  engines: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
}

function packageRootAbove(folder: string): string {
  const isRoot = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return isRoot ? folder : packageRootAbove(dirname(folder));
}

/** Where Shimwright is installed. This module runs from `dist` when bundled, and from `src/emit` in tests. */
export const SHIMWRIGHT_ROOT = packageRootAbove(dirname(fileURLToPath(import.meta.url)));

export function readOwnFile(path: string): string {
  return withUnixLineEndings(readFileSync(join(SHIMWRIGHT_ROOT, path), 'utf8'));
}

/** The files below one of Shimwright's folders that end in `extension`, by their paths in it. */
export function readOwnFolder(path: string, extension: string): Map<string, string> {
  const folder = join(SHIMWRIGHT_ROOT, path);
  const names = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension) && !entry.name.startsWith('.'))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
  return new Map(names.sort().map((name) => [name, readOwnFile(`${path}/${name}`)]));
}

export function ownPackageJson(): PackageJson {
  return JSON.parse(readOwnFile('package.json'));
}

/** The version of one of Shimwright's dependencies that is really there, not the range that it asks for. */
export function installedVersion(name: string): string {
  // Many packages don't export their package.json, so it can't be resolved by name.
  const folders = createRequire(join(SHIMWRIGHT_ROOT, 'package.json')).resolve.paths(name) ?? [];
  const file = folders.map((folder) => join(folder, name, 'package.json')).find(existsSync);
  if (!file) throw new Error(`Shimwright's dependency ${name} is not installed. Install Shimwright again.`);
  return JSON.parse(readFileSync(file, 'utf8')).version;
}

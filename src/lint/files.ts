import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { messageOf, UsageError } from '../runtime/errors.ts';
import { isUrl } from '../runtime/http/hosts.ts';
import { withoutQuery } from '../runtime/plan/paths.ts';

/** Follows links as far as the path exists, so that one file has one name. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  const parent = dirname(absolute);
  if (existsSync(absolute)) return realpathSync(absolute);
  return parent === absolute ? absolute : join(realPath(parent), basename(absolute));
}

export function isSameFile(first: string, second: string): boolean {
  return realPath(first) === realPath(second);
}

/** A path from `folder` with forward slashes, or a URL without login and query, since reports get shared. */
export function specName(source: string, folder = process.cwd()): string {
  if (isUrl(source)) return withoutQuery(source).replace(/\/\/[^/]*@/, '//');
  return relative(folder, source).split(sep).join('/');
}

export function writeText(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    throw new UsageError(`Can't write ${file}: ${messageOf(error)}`);
  }
}

import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { messageOf, UsageError } from '../../runtime/errors.ts';
import { isObject, type JsonObject, valueAt } from '../../runtime/values.ts';
import type { ProjectFolder } from './inspect.ts';

export const PACKAGE_FILE = 'package.json';

interface Versions {
  /** What we generated last time. */
  base: unknown;
  /** What we generate now. */
  ours: unknown;
  /** What is in the folder. */
  theirs: unknown;
}

/**
 * A three-way merge, key by key. What the owners added, changed or removed stays so, and the rest follows
 * the generator.
 */
function merge({ base, ours, theirs }: Versions): unknown {
  if (!isObject(ours) || !isObject(theirs)) return isDeepStrictEqual(theirs, base) ? ours : theirs;
  const keys = new Set([...Object.keys(theirs), ...Object.keys(ours)]);
  const merged = [...keys].map((key) => {
    const at = (version: unknown) => valueAt(version, [key]);
    return [key, merge({ base: at(base), ours: at(ours), theirs: at(theirs) })];
  });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

export interface PackageUpdate {
  /** package.json as it will be. */
  content: unknown;
  /** Absent when the file can stay as it is. */
  text?: string;
  /** The file is not ours to merge into. */
  conflict: boolean;
  /** An install in the folder no longer matches it. */
  dependenciesChanged: boolean;
}

function parse(text: string, file: string, force: boolean): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (force) return undefined;
    throw new UsageError(`${file} is not JSON: ${messageOf(error)}\nMend it, or pass --force to replace it.`);
  }
}

export function updatePackage(
  folder: ProjectFolder,
  { base, ours }: { base: JsonObject | undefined; ours: JsonObject },
  force: boolean,
): PackageUpdate {
  const found = folder.find(PACKAGE_FILE);
  const foundText = found.kind === 'file' ? found.text : undefined;
  const theirs =
    foundText === undefined ? undefined : parse(foundText, join(folder.path, PACKAGE_FILE), force);
  // A file that was never ours is replaced, which takes `force`.
  const content = base && isObject(theirs) ? merge({ base, ours, theirs }) : ours;
  const indent = /^[ \t]+/m.exec(foundText ?? '')?.[0] ?? 2;
  const isForeign =
    found.kind === 'link' || (found.kind === 'file' && !base && !isDeepStrictEqual(theirs, ours));
  const packagesOf = (version: unknown) => valueAt(version, ['devDependencies']);
  return {
    content,
    text: isDeepStrictEqual(content, theirs) ? undefined : `${JSON.stringify(content, null, indent)}\n`,
    conflict: isForeign && !force,
    dependenciesChanged: theirs !== undefined && !isDeepStrictEqual(packagesOf(content), packagesOf(theirs)),
  };
}

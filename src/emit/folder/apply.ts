import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { builtFiles } from '../../../templates/scripts/bundle.mjs';
import { UsageError } from '../../runtime/errors.ts';
import { valueAt } from '../../runtime/values.ts';
import { VENDOR } from '../project.ts';
import { someOf } from '../some-of.ts';
import { commit } from './commit.ts';
import type { Update } from './update.ts';

export const ENTRY_FILE = 'dist/main.js';
const MAX_NAMED_CONFLICTS = 10;

/** What became of `dist`. */
export type BuildOutcome = 'built' | 'removed' | 'untouched';

function refuse(conflicts: string[], { folder, tools, edited }: Update): never {
  const paths = conflicts.map((path) => join(folder.path, path));
  const [cause, advice] = tools
    ? ['would undo edits to', 'Move your changes to src/extensions.ts and delete or restore these files']
    : ['would overwrite what Shimwright did not write', 'Choose another --out'];
  const others = edited.length > 0 ? `, along with your edits to ${someOf(edited, MAX_NAMED_CONFLICTS)}` : '';
  throw new UsageError(
    `Nothing was changed, because generating ${cause}:\n${someOf(paths, MAX_NAMED_CONFLICTS, '\n')}\n` +
      `${advice}, or pass --force to replace them${others}.`,
  );
}

async function buildInMemory({ folder, project, packageJson, writes, removals, edited }: Update) {
  const { buildProject } = await import('../build.ts');
  const files = new Map<string, string | undefined>(removals.map((path) => [path, undefined]));
  for (const [path, { text, role }] of project.files) {
    if (writes.has(path) || (role === 'code' && !edited.includes(path))) files.set(path, text);
  }
  const borrowed = Object.entries(project.dependencies)
    .filter(([name, version]) => {
      const wanted = ['dependencies', 'devDependencies'].map((key) =>
        valueAt(packageJson.content, [key, name]),
      );
      return wanted.includes(version);
    })
    .map(([name]) => name);
  const realPath = existsSync(folder.path) ? realpathSync(folder.path) : resolve(folder.path);
  const sameRuntime =
    borrowed.length === Object.keys(project.dependencies).length &&
    !edited.some((path) => path.startsWith(VENDOR));
  return buildProject({ folder: realPath, files, borrowed: new Set(borrowed), sameRuntime });
}

/** Carries out an update, wholly or not at all. `dist` is built anew or removed, and is never left stale. */
export async function applyUpdate(update: Update, build: boolean): Promise<BuildOutcome> {
  const { folder, conflicts, force } = update;
  if (conflicts.length > 0) refuse(conflicts, update);
  if (!build && update.writes.size + update.removals.length === 0) return 'untouched';

  folder.checkWayTo(ENTRY_FILE);
  const lastBuild = builtFiles(join(folder.path, 'dist')).map((name) => `dist/${name}`);
  const built = build ? await buildInMemory(update) : [];
  const dist = new Map([...built].map(([name, content]) => [`dist/${name}`, content]));
  const foreign = [...dist.keys()].filter(
    (path) => !lastBuild.includes(path) && folder.find(path).kind !== 'nothing',
  );
  if (foreign.length > 0 && !force) refuse(foreign, update);

  commit(folder.path, {
    writes: new Map([...update.writes, ...dist]),
    removals: [...update.removals, ...lastBuild.filter((path) => !dist.has(path))],
    executables: [ENTRY_FILE],
  });
  if (build) return 'built';
  return lastBuild.length > 0 ? 'removed' : 'untouched';
}

import { readFileSync } from 'node:fs';
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import { type BuildFailure, build, formatMessages, type Loader, type Plugin } from 'esbuild';
import { bundle } from '../../templates/scripts/bundle.mjs';
import { UsageError } from '../runtime/errors.ts';
import { SHIMWRIGHT_ROOT } from './installation.ts';
import { packageNameOf } from './package-json.ts';

/** A project as it will be once it is written. */
export interface FutureProject {
  folder: string;
  /** Files that are not to be read from the folder. `undefined` is one that will be gone. */
  files: Map<string, string | undefined>;
  /** Packages that the project wants at our own versions, so that our copies spare it an install. */
  borrowed: Set<string>;
}

const PROJECT = 'project';
const LOADERS: Record<string, Loader> = { '.ts': 'ts', '.mts': 'ts', '.js': 'js', '.mjs': 'js' };

function readFile({ folder, files }: FutureProject, path: string): string {
  return files.get(path) ?? readFileSync(join(folder, path), 'utf8');
}

/**
 * Shows esbuild the project before any of it is written. Its files go by their paths in the project, so the
 * bundle is the same wherever the folder is.
 */
function futureFiles(project: FutureProject): Plugin {
  const { folder, files, borrowed } = project;
  const pathInProject = (file: string) => relative(folder, file).replaceAll(sep, '/');
  return {
    name: PROJECT,
    setup(esbuild) {
      const own = (path: string) => ({ namespace: PROJECT, path });
      esbuild.onResolve({ filter: /^\.\/(src|vendor)\/.*\.ts$/ }, ({ path, kind }) =>
        kind === 'entry-point' ? own(path.slice('./'.length)) : undefined,
      );

      esbuild.onResolve({ filter: /./, namespace: PROJECT }, async ({ path, importer, kind }) => {
        if (path.startsWith('node:')) return { external: true };
        const importerFolder = dirname(join(folder, importer));
        if (path.startsWith('.')) {
          const target = pathInProject(resolve(importerFolder, path)).replace(/(\.[jt]s)?$/, '.ts');
          if (files.get(target) !== undefined) return own(target);
          if (files.has(target)) return { errors: [{ text: `${target} is no longer generated` }] };
        }
        const resolveDir = borrowed.has(packageNameOf(path)) ? SHIMWRIGHT_ROOT : importerFolder;
        const found = await esbuild.resolve(path, { kind, resolveDir });
        const isSource = path.startsWith('.') && Object.hasOwn(LOADERS, extname(found.path));
        return isSource ? own(pathInProject(found.path)) : found;
      });

      esbuild.onLoad({ filter: /./, namespace: PROJECT }, ({ path }) => {
        return { contents: readFile(project, path), loader: LOADERS[extname(path)] };
      });
    },
  };
}

function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && 'errors' in error;
}

/** The files of the project's `dist`, by name. Nothing is written. */
export async function buildProject(project: FutureProject): Promise<Map<string, string | Uint8Array>> {
  try {
    const read = (path: string) => readFile(project, path);
    return await bundle({ build, workingFolder: SHIMWRIGHT_ROOT, read, plugins: [futureFiles(project)] });
  } catch (error) {
    if (!isBuildFailure(error)) throw error;
    const errors = error.errors.slice(0, 5).map((each) => ({ ...each, pluginName: '', notes: [] }));
    const details = (await formatMessages(errors, { kind: 'error' })).join('').replaceAll(`${PROJECT}:`, '');
    const lacksPackage = errors.some(({ text }) => /^Could not resolve "[^.]/.test(text));
    const advice = lacksPackage ? 'Run `npm install` in the project' : 'Mend that';
    throw new UsageError(
      `The project does not build, so nothing was changed.\n\n${details}${advice}, or pass --no-build.`,
    );
  }
}

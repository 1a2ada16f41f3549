import { readFileSync } from 'node:fs';
import { dirname, extname, join, posix, relative, sep } from 'node:path';
import {
  type BuildFailure,
  build,
  formatMessages,
  type Loader,
  type OnResolveArgs,
  type OnResolveResult,
  type Plugin,
  type PluginBuild,
} from 'esbuild';
import { bundle } from '../../templates/scripts/bundle.mjs';
import { UsageError } from '../runtime/errors.ts';
import { SHIMWRIGHT_ROOT } from './installation.ts';
import { packageNameOf } from './package-json.ts';
import { RUNTIME, VENDOR } from './project.ts';

/** A project as it will be once it is written. */
export interface FutureProject {
  /** With no symbolic link in it, which is how esbuild gives paths. */
  folder: string;
  /** Files that are not to be read from the folder. `undefined` is one that will be gone. */
  files: Map<string, string | undefined>;
  /** Packages that the project wants at our own versions, so that our copies spare it an install. */
  borrowed: Set<string>;
  /** `vendor` and its packages are the same as ours, which esbuild can then read without asking for each. */
  sameRuntime: boolean;
}

const PROJECT = 'project';
const LOADERS: Record<string, Loader> = { '.ts': 'ts', '.mts': 'ts', '.js': 'js', '.mjs': 'js' };

function readFile({ folder, files }: FutureProject, path: string): string {
  return files.get(path) ?? readFileSync(join(folder, path), 'utf8');
}

function inProject({ sameRuntime }: FutureProject, path: string): OnResolveResult {
  if (sameRuntime && path.startsWith(VENDOR))
    return { path: join(SHIMWRIGHT_ROOT, RUNTIME, path.slice(VENDOR.length)) };
  return { namespace: PROJECT, path };
}

/** Where an import in one of the project's files leads. */
async function resolveImport(
  project: FutureProject,
  { path, importer, kind }: OnResolveArgs,
  esbuild: PluginBuild,
): Promise<OnResolveResult> {
  const { folder, files, borrowed } = project;
  if (path.startsWith('node:')) return { external: true };
  if (borrowed.has(packageNameOf(path))) return esbuild.resolve(path, { kind, resolveDir: SHIMWRIGHT_ROOT });
  const onDisk = () => esbuild.resolve(path, { kind, resolveDir: dirname(join(folder, importer)) });
  if (!path.startsWith('.')) return onDisk();

  const target = posix.join(posix.dirname(importer), path).replace(/(\.[jt]s)?$/, '.ts');
  if (files.get(target) !== undefined) return inProject(project, target);
  if (files.has(target)) return { errors: [{ text: `${target} is no longer generated` }] };
  const found = await onDisk();
  const isSource = Object.hasOwn(LOADERS, extname(found.path));
  return isSource ? { namespace: PROJECT, path: relative(folder, found.path).replaceAll(sep, '/') } : found;
}

/**
 * Shows esbuild the project before any of it is written. Its files go by their paths in the project, so the
 * bundle is the same wherever the folder is.
 */
function futureFiles(project: FutureProject): Plugin {
  return {
    name: PROJECT,
    setup(esbuild) {
      esbuild.onResolve({ filter: /^\.\/(src|vendor)\/.*\.ts$/ }, ({ path, kind }) =>
        kind === 'entry-point' ? inProject(project, posix.normalize(path)) : undefined,
      );
      esbuild.onResolve({ filter: /./, namespace: PROJECT }, (args) => resolveImport(project, args, esbuild));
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

import { installedVersion, ownPackageJson } from './installation.ts';

/** What builds, checks and tests a project. */
const TOOLING = ['@modelcontextprotocol/client', '@types/node', 'esbuild', 'typescript'];

/** The runtime is formatted, so its imports all look alike. */
const IMPORTED_PACKAGE = /(?:from |import[ (])'[\w@][^']*/g;

/** `zod/v4` is in `zod`, and `@scope/name/part` in `@scope/name`. */
export function packageNameOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

/**
 * The packages that a project needs: those that the runtime imports, at the versions that are installed
 * here, with their types and the tooling.
 */
export function projectDependencies(runtimeSources: Iterable<string>): Record<string, string> {
  const { dependencies, devDependencies } = ownPackageJson();
  const imported = [...runtimeSources]
    .flatMap((source) => source.match(IMPORTED_PACKAGE) ?? [])
    .map((text) => packageNameOf(text.slice(text.indexOf("'") + 1)))
    .filter((name) => Object.hasOwn(dependencies, name));
  const types = imported.map((name) => `@types/${name}`);

  const versions: Record<string, string> = {};
  for (const name of [...new Set([...imported, ...types, ...TOOLING])].sort()) {
    // Our own development tools are not installed with us, so their ranges have to do.
    const version = Object.hasOwn(dependencies, name) ? installedVersion(name) : devDependencies[name];
    if (version) versions[name] = version;
  }
  return versions;
}

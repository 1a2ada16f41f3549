// The one description of the server's bundle, for `npm run build` and for `shimwright generate`.
// @ts-check
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

/** Lists the files that a build wrote, so that the next one removes those and no others. */
export const BUILD_RECORD = 'build.json';

const DATA_FILES = ['src/api/catalogue.json', 'src/api/schemas.json'];
const LICENSE_FILE = /^(licen[sc]e|copying|notice)/i;

/** Where a package keeps the licences of the code that it carries inside itself. */
const EMBEDDED_LICENSES = new Map([['unpdf', 'dist/licenses']]);

/** The SDK loads a JSON Schema compiler at start-up, only for questions to the user, which this server never asks. */
const SDK_WITHOUT_VALIDATOR = `
  export const process = globalThis.process;
  export class DefaultJsonSchemaValidator {}
`;

/** @type {import('esbuild').Plugin} */
const lighterLibraries = {
  name: 'lighter-libraries',
  setup(build) {
    const sdkShims = /@modelcontextprotocol[\\/]server[\\/]dist[\\/]shimsNode\.mjs$/;
    build.onLoad({ filter: sdkShims }, () => ({ contents: SDK_WITHOUT_VALIDATOR }));
    // PDF.js comes bundled and minified already, and doing that again would take a third of the build.
    const pdfJs = /unpdf[\\/]dist[\\/]pdfjs\.mjs$/;
    build.onLoad({ filter: pdfJs }, ({ path }) => ({ contents: readFileSync(path), loader: 'copy' }));
    // Only text is read from a PDF, so its image decoders are left out.
    build.onResolve({ filter: /^#pdfjs-decoders$/ }, () => ({ external: true }));
  },
};

/** @satisfies {import('esbuild').BuildOptions} */
export const BUNDLE_OPTIONS = {
  bundle: true,
  // What is imported on first use stays out of the start-up.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node26',
  plugins: [lighterLibraries],
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
  },
};

/**
 * The licence of each package with code in the bundle.
 * @param {import('esbuild').Metafile} metafile
 * @param {string} workingFolder
 */
function packageLicenses(metafile, workingFolder) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.flatMap(
    (input) => /^(?!\(disabled\)).*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  const sections = [...new Set(folders)].map((path) => {
    const folder = resolve(workingFolder, path);
    const { name, version, license = 'no licence stated' } = JSON.parse(readText(folder, 'package.json'));
    const embedded = EMBEDDED_LICENSES.get(name);
    const texts = [...licensesIn(folder), ...(embedded ? licensesIn(join(folder, embedded)) : [])];
    return [`${name} ${version} (${license.type ?? license})`, ...texts].join('\n\n');
  });
  return [...new Set(sections)].sort();
}

/** @param {string} folder */
function licensesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENSE_FILE.test(entry.name))
    .map((file) => readText(folder, file.name));
}

/** @param {string[]} path */
function readText(...path) {
  return readFileSync(join(...path), 'utf8')
    .replaceAll('\r\n', '\n')
    .trim();
}

/**
 * Bundles the project, and gives the files of `dist` by name. They lie side by side, which is where the
 * runtime looks for its worker and its data.
 * @param {object} setup
 * @param {typeof import('esbuild').build} setup.build
 * @param {string} setup.workingFolder
 * @param {(path: string) => string} setup.read Gives a file of the project.
 * @param {import('esbuild').Plugin[]} [setup.plugins]
 * @returns {Promise<Map<string, string | Uint8Array>>}
 */
export async function bundle({ build, workingFolder, read, plugins = [] }) {
  const { outputFiles, metafile } = await build({
    ...BUNDLE_OPTIONS,
    entryPoints: { main: './src/main.ts', worker: './vendor/documents/worker.ts' },
    absWorkingDir: workingFolder,
    outdir: 'dist',
    // These two also keep this machine's paths out of the bundle. `minifySyntax` is slow and gains little.
    minifyWhitespace: true,
    minifyIdentifiers: true,
    tsconfigRaw: {},
    metafile: true,
    write: false,
    logLevel: 'silent',
    plugins: [...plugins, ...BUNDLE_OPTIONS.plugins],
  });

  /** @type {Map<string, string | Uint8Array>} */
  const files = new Map(outputFiles.map((file) => [basename(file.path), file.contents]));
  for (const path of DATA_FILES) files.set(basename(path), read(path));
  const runtimeLicense = `The Shimwright runtime (MIT)\n\n${read('vendor/LICENSE').trim()}`;
  const licenses = [runtimeLicense, ...packageLicenses(metafile, workingFolder)];
  files.set('THIRD-PARTY-LICENSES.txt', `${licenses.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
  return files.set(
    BUILD_RECORD,
    `${JSON.stringify({ version: 1, files: [...files.keys()].sort() }, null, 2)}\n`,
  );
}

/**
 * The names of the files in `dist` that the last build wrote.
 * @param {string} dist
 * @returns {string[]}
 */
export function builtFiles(dist) {
  try {
    const recorded = new Set([BUILD_RECORD, ...JSON.parse(readText(dist, BUILD_RECORD)).files]);
    return readdirSync(dist).filter((name) => recorded.has(name));
  } catch {
    // Without a record that can be read, no file is known to be a build's.
    return [];
  }
}

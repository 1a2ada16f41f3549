import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Remembered } from '../plan/build-plan.ts';
import { messageOf, UsageError } from '../runtime/errors.ts';
import { TOOL_NAME } from '../runtime/project/own-tools.ts';
import { jsonObjectLines } from './json-lines.ts';
import { limitsSchema } from './limits.ts';

export const MANIFEST_FILE = 'shimwright.manifest.json';
const MANIFEST_VERSION = 1;

/** Only what we ever name a file: no way up or out, no drive, and nothing inside a hidden folder. */
const PROJECT_PATH = /^(?:\w[\w.-]*\/)*\.?\w[\w.-]*$/;

const toolName = z.string().regex(TOOL_NAME);

const manifestSchema = z.object({
  version: z.literal(MANIFEST_VERSION),
  name: z.string(),
  mode: z.enum(['direct', 'discovery']),
  limits: limitsSchema,
  /** package.json as we would have it, to tell its owners' changes from ours. */
  package: z.record(z.string(), z.unknown()),
  /** The hash of each file as we wrote it. */
  files: z.record(z.string().regex(PROJECT_PATH), z.string()),
  /** By `operationKey`: the hash of its descriptor, its own tool's name, and its shims' names. */
  operations: z.record(z.string(), z.tuple([z.string(), toolName], toolName)),
});

/** What a project remembers of the run that generated it. */
export type Manifest = Omit<z.output<typeof manifestSchema>, 'version'>;

export function manifestText({ files, operations, ...settings }: Manifest): string {
  const head = JSON.stringify({ version: MANIFEST_VERSION, ...settings }, null, 2).slice(0, -'\n}'.length);
  const lines = (table: object) => jsonObjectLines(Object.entries(table), '  ');
  return `${head},\n  "files": ${lines(files)},\n  "operations": ${lines(operations)}\n}\n`;
}

class DamagedManifest extends Error {}

function parseManifest(text: string, file: string): Manifest {
  if (/^(<{7}|>{7}) /m.test(text)) throw new DamagedManifest('it has unresolved merge conflicts');
  let content: { version?: unknown } | null;
  try {
    content = JSON.parse(text);
  } catch (error) {
    throw new DamagedManifest(`it is not JSON (${messageOf(error)})`);
  }
  if (typeof content?.version === 'number' && content.version > MANIFEST_VERSION) {
    throw new UsageError(
      `${file} was written by a newer Shimwright (format ${content.version}; this one reads ` +
        `${MANIFEST_VERSION}). Upgrade Shimwright to generate this project again.`,
    );
  }
  const { data, error } = manifestSchema.safeParse(content);
  if (data) return data;
  throw new DamagedManifest(
    `${JSON.stringify(error.issues[0]?.path.join('.') || 'its content')} is not valid`,
  );
}

/** The manifest of the project in `folder`, if there is one. With `force`, a damaged one counts as none. */
export function readManifest(folder: string, force: boolean): Manifest | undefined {
  const file = join(folder, MANIFEST_FILE);
  try {
    return parseManifest(new TextDecoder().decode(readFileSync(file)), file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    if (!(error instanceof DamagedManifest)) throw error;
    if (force) return undefined;
    throw new UsageError(
      `${file} can't be used: ${error.message}.\nRestore it from version control, from either side of a ` +
        'merge, to keep the tool names and the selection. Or pass --force to generate the project afresh.',
    );
  }
}

/** What regeneration keeps, so that clients' settings and allow-lists go on working. */
export function rememberedBy({ name, mode, operations }: Manifest): Remembered {
  const toolNames = Object.entries(operations).map(([key, [, ownTool]]) => [key, ownTool]);
  return { name, mode, toolNames: Object.fromEntries(toolNames) };
}

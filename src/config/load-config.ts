import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readDataFile } from '../load/data-file.ts';
import { InputError } from '../model/diagnostic.ts';
import { isUrl } from '../runtime/http/hosts.ts';
import { isObject } from '../runtime/values.ts';
import { type Config, configSchema } from './schema.ts';

const DEFAULT_FILES = ['shimwright.config.json', 'shimwright.config.yaml', 'shimwright.config.yml'];

/** Compiling a parser takes longer than the one parse that it would speed up. */
const ONE_OFF = { jitless: true };

/** The compile options as the command line gives them. */
export interface CompileFlags
  extends Partial<
    Pick<
      Config,
      | 'name'
      | 'include'
      | 'exclude'
      | 'readOnly'
      | 'batchWrites'
      | 'mode'
      | 'schemaProfile'
      | 'overlay'
      | 'specHeader'
      | 'allowRemoteRefs'
    >
  > {
  config?: string;
  caFile?: string;
}

/** The config file, if there is one, with the flags over it. Flags add to what is excluded, never undo it. */
export async function loadConfig(flags: CompileFlags): Promise<Config> {
  const file = configFile(flags);
  const config = file === undefined ? configSchema.parse({}, ONE_OFF) : await readConfig(file);
  return {
    ...config,
    name: flags.name ?? config.name,
    include: flags.include?.length ? flags.include : config.include,
    exclude: [...config.exclude, ...(flags.exclude ?? [])],
    readOnly: flags.readOnly ?? config.readOnly,
    batchWrites: flags.batchWrites ?? config.batchWrites,
    mode: flags.mode ?? config.mode,
    schemaProfile: flags.schemaProfile ?? config.schemaProfile,
    overlay: [...config.overlay, ...(flags.overlay ?? [])],
    specHeader: [...config.specHeader, ...(flags.specHeader ?? [])],
    allowRemoteRefs: flags.allowRemoteRefs ?? config.allowRemoteRefs,
  };
}

export function configFile(flags: CompileFlags): string | undefined {
  if (flags.config !== undefined) return flags.config;
  const found = DEFAULT_FILES.filter((file) => existsSync(file));
  if (found.length > 1) throw new InputError(`Both ${found.join(' and ')} exist. Choose one with --config.`);
  return found[0];
}

async function readConfig(file: string): Promise<Config> {
  const data = await readDataFile(file);
  // A failed save must not pass for a config that excludes nothing. One that is all comments is meant.
  if (data.value === undefined && readFileSync(file, 'utf8').trim() === '') {
    throw new InputError(`${file}: it is empty. For no settings, write {} in it.`);
  }
  const parsed = configSchema.safeParse(withCamelCaseKeys(data.value ?? {}), ONE_OFF);
  if (!parsed.success) {
    const { describeIssues } = await import('./issues.ts');
    throw new InputError(describeIssues(parsed.error.issues, file, data));
  }
  const besideConfig = (overlay: string) => (isUrl(overlay) ? overlay : resolve(dirname(file), overlay));
  return { ...parsed.data, overlay: parsed.data.overlay.map(besideConfig) };
}

/** A compile option may be spelled as its flag is: `read-only` for `readOnly`. */
function withCamelCaseKeys(value: unknown): unknown {
  if (!isObject(value)) return value;
  const camelCase = (key: string) => key.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());
  // A YAML key with nothing under it, or only comments, sets nothing.
  const given = Object.entries(value).filter(([, setting]) => setting !== null);
  return Object.fromEntries(given.map(([key, setting]) => [camelCase(key), setting]));
}

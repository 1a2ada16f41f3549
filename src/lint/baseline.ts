import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { readDataFile } from '../load/data-file.ts';
import { InputError } from '../model/diagnostic.ts';
import { isUrl } from '../runtime/http/hosts.ts';
import { isObject } from '../runtime/values.ts';
import { realPath, specName, writeText } from './files.ts';
import { type Finding, fingerprintOf } from './finding.ts';

const VERSION = 1;
const CHANGING_PARAMETER = /key|token|secret|sig|pass|auth|expires|^x-amz-/i;
const baselineSchema = z.object({
  version: z.literal(VERSION),
  specs: z.record(z.string(), z.array(z.string())),
});

interface BaselineMatch {
  /** The findings that the baseline doesn't hold. */
  fresh: Finding[];
  known: number;
  /** Entries that no finding matched. */
  fixed: number;
}

/** Renaming a path's parameter doesn't make a finding new. */
function comparable(fingerprint: string): string {
  return fingerprint.replace(/\{[^{}]*\}/g, '{}');
}

/** Tells apart the specs at `/docs?group=a` and `/docs?group=b`, without putting a query into a shared file. */
function queryMark(url: string): string {
  const stable = [...new URL(url).searchParams].filter(([name]) => !CHANGING_PARAMETER.test(name));
  if (stable.length === 0) return '';
  return `#${createHash('sha256').update(JSON.stringify(stable.sort())).digest('hex').slice(0, 8)}`;
}

/** Findings that a team has accepted for now. It holds no positions, so it survives moved lines. */
export class Baseline {
  readonly #file: string;
  readonly #specs: Map<string, string[]>;

  private constructor(file: string, specs: Record<string, string[]>) {
    this.#file = file;
    this.#specs = new Map(Object.entries(specs));
  }

  static async read(file: string, { mayBeMissing }: { mayBeMissing: boolean }): Promise<Baseline> {
    if (!existsSync(file)) {
      if (mayBeMissing) return new Baseline(file, {});
      throw new InputError(`The baseline ${file} does not exist. Create it with --update-baseline.`);
    }
    const { value } = await readDataFile(file);
    if (value === undefined) return new Baseline(file, {});
    const parsed = baselineSchema.safeParse(value);
    if (parsed.success) return new Baseline(file, parsed.data.specs);
    if (isObject(value) && 'specs' in value && typeof value.version === 'number' && value.version > VERSION) {
      throw new InputError(
        `The baseline ${file} has version ${value.version}, which needs a newer Shimwright.`,
      );
    }
    const shape = `{"version": ${VERSION}, "specs": {"SPEC": ["RULE METHOD /path"]}}`;
    throw new InputError(`${file} is not a lint baseline, which looks like ${shape}.`);
  }

  /** Relative to the baseline, so that the working directory doesn't matter. */
  #keyOf(source: string): string {
    if (isUrl(source)) return specName(source) + queryMark(source);
    const spec = join(realPath(dirname(source)), basename(source));
    return specName(spec, realPath(dirname(this.#file)));
  }

  /** A spec's entries, apart from those for operations that this run left out and so can't speak for. */
  #entriesOf(source: string, leftOut: string[]): { judged: string[]; unjudged: string[] } {
    const operations = new Set(leftOut.map(comparable));
    const isLeftOut = (entry: string) => operations.has(comparable(entry.slice(entry.indexOf(' ') + 1)));
    const entries = this.#specs.get(this.#keyOf(source)) ?? [];
    return { judged: entries.filter((entry) => !isLeftOut(entry)), unjudged: entries.filter(isLeftOut) };
  }

  /** Each entry excuses one finding. `leftOut` holds operation keys. */
  match(source: string, findings: Finding[], leftOut: string[]): BaselineMatch {
    const { judged } = this.#entriesOf(source, leftOut);
    const unused = new Map<string, number>();
    for (const entry of judged.map(comparable)) unused.set(entry, (unused.get(entry) ?? 0) + 1);

    const fresh = findings.filter((finding) => {
      const entry = comparable(fingerprintOf(finding));
      const count = unused.get(entry) ?? 0;
      if (count > 0) unused.set(entry, count - 1);
      return count === 0;
    });
    const known = findings.length - fresh.length;
    return { fresh, known, fixed: judged.length - known };
  }

  accept(source: string, findings: Finding[], leftOut: string[]): void {
    const { unjudged } = this.#entriesOf(source, leftOut);
    this.#specs.set(this.#keyOf(source), [...unjudged, ...findings.map(fingerprintOf)]);
  }

  /** Sorted, with an entry to a line, so that a diff shows just what changed. */
  write(): void {
    const keys = [...this.#specs.keys()].sort();
    const specs = Object.fromEntries(keys.map((key) => [key, this.#specs.get(key)?.toSorted()]));
    writeText(this.#file, `${JSON.stringify({ version: VERSION, specs }, null, 2)}\n`);
  }
}

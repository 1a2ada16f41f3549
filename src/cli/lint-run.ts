import { resolve } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import type { LintSettings } from '../config/lint.ts';
import { type CompileFlags, loadConfig } from '../config/load-config.ts';
import type { FailOn } from '../config/severity.ts';
import { isSameFile, specName, writeText } from '../lint/files.ts';
import { FORMATS, type FormatName } from '../lint/formats/formats.ts';
import { summaryLine } from '../lint/formats/phrases.ts';
import { checkRuleIds, unmatchedGlobs } from '../lint/levels.ts';
import type { Report } from '../lint/report.ts';
import { type LintOptions, lintSpec } from '../lint/result.ts';
import { Catalogue } from '../runtime/catalogue.ts';
import { messageOf, UsageError } from '../runtime/errors.ts';
import { isUrl } from '../runtime/http/hosts.ts';
import { printable } from '../runtime/text.ts';
import { compile } from './compile.ts';

interface LintFlags extends CompileFlags {
  format: FormatName;
  output?: string;
  all?: boolean;
  failOn?: FailOn;
  minScore?: number;
  baseline?: string;
  updateBaseline?: boolean;
}

function checkFlags(
  specs: string[],
  { output, baseline, updateBaseline, config, overlay = [] }: LintFlags,
): void {
  if (updateBaseline && !baseline) throw new UsageError('--update-baseline needs --baseline FILE.');
  const input = [...specs, ...overlay, baseline, config].find(
    (file) => output && file && isSameFile(file, output),
  );
  if (input) throw new UsageError(`--output would overwrite ${input}, which is an input.`);
}

async function lintAll(specs: string[], flags: LintFlags, options: LintOptions): Promise<Report> {
  const report: Report = { results: [], unreadable: [], version: manifest.version };
  const onceEach = new Map(specs.map((spec) => [isUrl(spec) ? spec : resolve(spec), spec]));
  for (const spec of onceEach.values()) {
    try {
      const { facts, config, plan } = await compile(spec, flags);
      report.results.push(
        await lintSpec({ given: spec, facts, config, catalogue: new Catalogue(plan) }, options),
      );
    } catch (error) {
      if (specs.length === 1) throw error;
      const [name, cause] = [specName(spec), messageOf(error)];
      const message = cause.includes(name) ? cause : `${name}: ${cause}`;
      report.unreadable.push({ spec: name, message });
      process.stderr.write(`Error: ${printable(message)}\n`);
    }
  }
  return report;
}

/** Only a warning, because one config may serve specs that are linted in other runs. */
function warnOfIdleOverrides({ results }: Report, settings: LintSettings): void {
  const paths = results.flatMap((result) => result.paths);
  for (const glob of unmatchedGlobs(settings, paths)) {
    process.stderr.write(`Warning: in lint.overrides, "${printable(glob)}" matches no path.\n`);
  }
}

function wantsColour(): boolean {
  const { FORCE_COLOR } = process.env;
  if (FORCE_COLOR !== undefined) return !['0', 'false'].includes(FORCE_COLOR);
  return process.stdout.isTTY === true && process.stdout.hasColors();
}

async function deliver(report: Report, { format, output, all = false }: LintFlags): Promise<void> {
  const render = await FORMATS[format]();
  const width = Math.min(Math.max(process.stdout.columns || 110, 60), 110);
  const text = render(report, { all, width, colour: !output && wantsColour() });
  if (output) writeText(output, text);
  else process.stdout.write(text);

  // Whoever reads the log must be able to see why the run failed.
  if (!output && format === 'stylish') return;
  const summarised = report.results.filter(({ failures }) => output || failures.length > 0);
  for (const result of summarised) process.stderr.write(`${printable(summaryLine(result))}\n`);
}

/** Gives the exit status. A spec that can't be read costs the others nothing. */
export async function runLint(specs: string[], flags: LintFlags): Promise<number> {
  checkFlags(specs, flags);
  const settings = (await loadConfig(flags)).lint;
  checkRuleIds(settings);
  const { failOn, minScore, updateBaseline = false } = flags;
  const baseline = flags.baseline
    ? await (await import('../lint/baseline.ts')).Baseline.read(flags.baseline, {
        mayBeMissing: updateBaseline,
      })
    : undefined;

  const report = await lintAll(specs, flags, { failOn, minScore, baseline, updateBaseline });
  if (report.results.length === 0) return 2;
  warnOfIdleOverrides(report, settings);
  if (updateBaseline) baseline?.write();
  await deliver(report, flags);

  if (report.unreadable.length > 0) return 2;
  return report.results.some(({ failures }) => failures.length > 0) ? 1 : 0;
}

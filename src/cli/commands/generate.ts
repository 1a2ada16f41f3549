import type { Argv } from 'yargs';
import type { CompileFlags } from '../../config/load-config.ts';
import type { Limits } from '../../emit/limits.ts';
import { UsageError } from '../../runtime/errors.ts';
import { printable } from '../../runtime/text.ts';
import { compileOptions, oneValue, specPositional } from '../options.ts';

interface GenerateFlags extends CompileFlags {
  spec: string;
  out: string;
  build: boolean;
  check: boolean;
  force: boolean;
  widen?: boolean;
}

/** The flags, with those of the last run that it would widen the server to leave out. */
async function withinLimits(flags: CompileFlags, last: Limits): Promise<CompileFlags> {
  const { configFile, loadConfig } = await import('../../config/load-config.ts');
  const { checkOverlaysKept, forgottenSelection, limitsOf, selectionFlags } = await import(
    '../../emit/limits.ts'
  );
  // A config that is there speaks for itself: what was taken out of it was meant to go.
  const hasConfig = configFile(flags) !== undefined;
  const config = await loadConfig(flags);
  checkOverlaysKept(last.overlays?.[hasConfig ? 'flags' : 'all'] ?? [], config.overlay);
  const earlier = hasConfig ? { ...last, ...last.flags, fixed: [] } : last;
  const kept = forgottenSelection(
    { ...earlier, readOnly: flags.readOnly ?? earlier.readOnly },
    limitsOf(config),
  );
  const text = printable(selectionFlags(kept));
  if (text) process.stderr.write(`Keeping ${text} from the last run. Pass --widen to drop that.\n`);
  return {
    ...flags,
    readOnly: kept.readOnly || flags.readOnly,
    include: [...(flags.include ?? []), ...kept.include],
    exclude: [...(flags.exclude ?? []), ...kept.exclude],
  };
}

/** Gives what to print, and whether `--check` found drift. */
export async function generate(flags: GenerateFlags): Promise<{ text: string; drifted: boolean }> {
  const { spec, out, check } = flags;
  const force = flags.force && !check;
  if (out.trim() === '') throw new UsageError('--out needs a folder.');

  const { readManifest, rememberedBy } = await import('../../emit/manifest.ts');
  const { compile } = await import('../compile.ts');
  const { checkServable } = await import('../diagnostics.ts');
  const { limitsOf } = await import('../../emit/limits.ts');
  const { wholePlan } = await import('../../emit/whole-plan.ts');
  const earlier = readManifest(out, force);
  const compileFlags = earlier && !flags.widen ? await withinLimits(flags, earlier.limits) : flags;
  const compiled = await compile(spec, compileFlags, earlier && rememberedBy(earlier));

  const plan = wholePlan(compiled.plan, limitsOf(compiled.config, compileFlags));
  checkServable(compiled);

  const { planUpdate } = await import('../../emit/folder/update.ts');
  const { driftReport, generationReport } = await import('../../emit/report.ts');
  const update = planUpdate(plan, out, earlier, force);
  if (check) return driftReport(update);

  const { findRemedies } = await import('../../lint/lint.ts');
  const { applyUpdate } = await import('../../emit/folder/apply.ts');
  const findings = findRemedies(compiled.facts, compiled.config, {
    mode: plan.server.mode,
    entries: plan.entries,
  });
  const remedies = findings.flatMap(({ rule, shim }) => (shim ? [{ rule, shim }] : []));
  const build = await applyUpdate(update, flags.build);
  return { text: generationReport(plan, update, build, remedies), drifted: false };
}

/** A full disk or a folder that may not be written is no fault of ours, and needs no stack trace. */
function explainFileError(error: unknown, out: string): never {
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  throw new UsageError(`Can't generate into ${out}, which is as it was: ${error.message}`);
}

export function addGenerateCommand(cli: Argv): void {
  cli.command(
    'generate <spec>',
    'Write a standalone, typed server project and build it',
    (yargs) =>
      compileOptions(specPositional(yargs)).options({
        out: { ...oneValue, demandOption: true, describe: "The project's folder" },
        build: { type: 'boolean', default: true, describe: 'Bundle the server; --no-build only writes it' },
        check: {
          type: 'boolean',
          default: false,
          describe: 'Write nothing, and fail if the project differs',
        },
        force: { type: 'boolean', default: false, describe: 'Replace files that a person edited or wrote' },
        widen: {
          type: 'boolean',
          default: false,
          describe: "Forget the last run's --read-only, --include, --exclude, overlays and fixed arguments",
        },
      }),
    async (args) => {
      const { text, drifted } = await generate(args).catch((error) => explainFileError(error, args.out));
      process.stdout.write(text);
      if (drifted) process.exitCode = 1;
    },
  );
}

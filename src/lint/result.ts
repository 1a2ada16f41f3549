import type { Facts } from '../analysis/facts.ts';
import type { LintSettings } from '../config/lint.ts';
import type { Config } from '../config/schema.ts';
import { type Catalogue, toolsOf } from '../runtime/catalogue.ts';
import { operationKey } from '../runtime/plan/operation.ts';
import { counted } from '../runtime/text.ts';
import { LOCAL_CALLER } from '../runtime/tools/tool.ts';
import type { Baseline } from './baseline.ts';
import { specName } from './files.ts';
import { compareSeverity, type Finding } from './finding.ts';
import { findProblems, judgedOperations } from './lint.ts';
import { place, type SpecResult } from './report.ts';
import { scorecardOf } from './score.ts';
import { tokenCostOf } from './token-cost.ts';

interface CompiledSpec {
  /** The file or URL, as the user gave it. */
  given: string;
  facts: Facts;
  config: Config;
  catalogue: Catalogue;
}

export interface LintOptions extends Partial<Pick<LintSettings, 'failOn' | 'minScore'>> {
  baseline?: Baseline;
  updateBaseline?: boolean;
}

function failuresOf(
  findings: Finding[],
  score: number,
  settings: LintSettings,
  options: LintOptions,
): string[] {
  const { failOn = settings.failOn, minScore = settings.minScore } = options;
  const failures: string[] = [];
  const failing = findings.filter(
    ({ severity }) => failOn !== 'never' && compareSeverity(severity, failOn) <= 0,
  );
  if (failing.length > 0) {
    const noun = failOn === 'error' ? 'error' : 'finding';
    const count = counted(failing.length, options.baseline ? `new ${noun}` : noun);
    failures.push(failOn === 'error' ? count : `${count} of severity ${failOn} or above`);
  }
  if (minScore !== undefined && score < minScore) failures.push(`the score ${score} is below ${minScore}`);
  return failures;
}

/** Everything that a report says of one spec. */
export async function lintSpec(
  { given, facts, config, catalogue }: CompiledSpec,
  options: LintOptions = {},
): Promise<SpecResult> {
  const { source, title, sources } = facts.api;
  const generated = { mode: catalogue.server.mode, entries: await catalogue.entries(LOCAL_CALLER) };
  const judged = judgedOperations(facts, generated);
  const found = findProblems(facts, config, generated);
  // The baseline excuses findings. It doesn't make the API any better, so the score counts them all.
  const scorecard = scorecardOf([...judged.keys()], found);

  const leftOut = facts.operations
    .filter((one) => !judged.has(one))
    .map((one) => operationKey(one.operation));
  if (options.updateBaseline) options.baseline?.accept(given, found, leftOut);
  const match = options.baseline?.match(given, found, leftOut);
  const findings = place(match?.fresh ?? found, sources);

  return {
    spec: specName(source),
    title,
    ...scorecard,
    operations: generated.entries.map((entry) => {
      return { method: entry.method, path: entry.path, tools: toolsOf(entry).map(({ name }) => name) };
    }),
    paths: [...facts.api.operations, ...facts.api.skipped].map(({ path }) => path),
    tokens: await tokenCostOf(catalogue),
    findings,
    baseline: match && { known: match.known, fixed: match.fixed },
    failures: failuresOf(findings, scorecard.score, config.lint, options),
    texts: new Map(findings.map(({ file, location }) => [file, sources.text(location.file)])),
  };
}

import type { OperationFacts } from '../analysis/facts.ts';
import type { Severity } from '../config/severity.ts';
import { operationKey } from '../runtime/plan/operation.ts';
import { CATEGORIES, CATEGORY_IDS, type CategoryId } from './categories.ts';
import { type Finding, operationOf } from './finding.ts';
import { ruleOf } from './registry.ts';
import { skippedOperation } from './rules/skipped-operation.ts';

/** Points off an operation's 100, by the rule's own severity, so that teams' scores stay comparable. */
const PENALTIES: Record<Severity, number> = { error: 100, warning: 40, info: 20 };

/** A shim mends things for the agent and leaves the API as it was, so some of the penalty stays. */
const PENALTY_LEFT_BY_SHIM = 0.25;

export interface Scores {
  /** The API as it stands. */
  score: number;
  scoreWithShims: number;
}

export interface CategoryScore extends Scores {
  id: CategoryId;
  title: string;
  /** How many operations it judged. */
  operations: number;
}

export interface Scorecard extends Scores {
  /** Only those that judged an operation. */
  categories: CategoryScore[];
}

const WHOLE_SPEC = '';

/** A rule counts once, however many findings it has. */
function scoresOf(findings: Finding[]): Scores {
  const onePerRule = new Map<string, Finding>();
  for (const finding of findings) onePerRule.set(finding.rule, finding);
  let lost = 0;
  let lostWithShims = 0;
  for (const finding of onePerRule.values()) {
    const penalty = PENALTIES[ruleOf(finding).severity];
    lost += penalty;
    lostWithShims += finding.shim ? penalty * PENALTY_LEFT_BY_SHIM : penalty;
  }
  return { score: Math.max(100 - lost, 0), scoreWithShims: Math.max(100 - lostWithShims, 0) };
}

function meanOf<Part extends Scores>(parts: Part[], weightOf: (part: Part) => number = () => 1): Scores {
  const total = parts.reduce((sum, part) => sum + weightOf(part), 0) || 1;
  const mean = (key: keyof Scores) =>
    parts.reduce((sum, part) => sum + part[key] * weightOf(part), 0) / total;
  return { score: mean('score'), scoreWithShims: mean('scoreWithShims') };
}

/** Down, so that only a faultless API gets 100. The nudge undoes floating-point error. */
function rounded({ score, scoreWithShims }: Scores): Scores {
  return { score: Math.floor(score + 1e-9), scoreWithShims: Math.floor(scoreWithShims + 1e-9) };
}

function scoreCategory(id: CategoryId, operations: OperationFacts[], findings: Finding[]): CategoryScore {
  const { title, applies } = CATEGORIES[id];
  const inCategory = findings.filter((finding) => ruleOf(finding).category === id);
  const byOperation = Map.groupBy(inCategory, (finding) => operationOf(finding) ?? WHOLE_SPEC);

  // What is wrong with the whole spec is wrong with each of its operations.
  const shared = byOperation.get(WHOLE_SPEC) ?? [];
  const withoutOwnFindings = scoresOf(shared);
  const scores = operations
    .filter((facts) => applies?.(facts) ?? true)
    .map(({ operation }) => {
      const own = byOperation.get(operationKey(operation));
      return own ? scoresOf([...shared, ...own]) : withoutOwnFindings;
    });
  const skipped = applies ? [] : findings.filter(({ rule }) => rule === skippedOperation.id);
  const all = [...scores, ...skipped.map(() => ({ score: 0, scoreWithShims: 0 }))];
  return { id, title, operations: all.length, ...meanOf(all) };
}

/** Each figure is a mean over operations, so an API twice the size with the same habits scores the same. */
export function scorecardOf(operations: OperationFacts[], findings: Finding[]): Scorecard {
  const categories = CATEGORY_IDS.map((id) => scoreCategory(id, operations, findings)).filter(
    (category) => category.operations > 0,
  );
  return {
    ...rounded(meanOf(categories, ({ id }) => CATEGORIES[id].weight)),
    categories: categories.map((category) => ({ ...category, ...rounded(category) })),
  };
}

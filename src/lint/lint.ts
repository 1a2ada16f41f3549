import type { Facts, OperationFacts } from '../analysis/facts.ts';
import type { RuleLevels } from '../config/lint.ts';
import type { Config } from '../config/schema.ts';
import type { Api, Operation, SpecExtensions } from '../model/api.ts';
import { type CatalogueEntry, operationKey, toolName } from '../runtime/plan/operation.ts';
import type { Mode } from '../runtime/plan/plan.ts';
import { memoize } from '../runtime/values.ts';
import type { Finding } from './finding.ts';
import { IGNORE_KEY, ignores } from './ignore.ts';
import { configuredLevels } from './levels.ts';
import { RULE_IDS, RULES } from './registry.ts';
import type { Rule, RuleContext, SpecProblem } from './rule.ts';

/** The tools that are really generated. */
export interface Generated {
  mode: Mode;
  entries: CatalogueEntry[];
}

/** What the config and the spec say of the rules at one place. */
interface Scope {
  levels: RuleLevels;
  extensions: (SpecExtensions | undefined)[];
  entry?: CatalogueEntry;
}

const helpOf = memoize((rule: Rule) => `${rule.why} ${rule.fix}`);

/** The operations that become tools, each with its entry. Those that are left out are not judged. */
export function judgedOperations(facts: Facts, generated: Generated): Map<OperationFacts, CatalogueEntry> {
  const entries = new Map(generated.entries.map((entry) => [operationKey(entry), entry]));
  const judged = new Map<OperationFacts, CatalogueEntry>();
  for (const operationFacts of facts.operations) {
    const entry = entries.get(operationKey(operationFacts.operation));
    if (entry) judged.set(operationFacts, entry);
  }
  return judged;
}

function shimName({ shim }: Rule, entry: CatalogueEntry | undefined, mode: Mode): string | undefined {
  if (shim?.tool === 'discovery') return mode === 'discovery' ? 'search_tools' : undefined;
  if (!shim || !entry) return undefined;
  if (shim.tool === 'own') return entry.name;
  return entry.kinds.includes(shim.tool) ? toolName(entry, shim.tool) : undefined;
}

/** The `x-shimwright-ignore` holders that reach an operation. */
function ignoreHolders(operation: Operation, api: Api, ignoringTags: Api['tags']): SpecExtensions[] {
  const tags = ignoringTags.filter(({ name }) => operation.tags.includes(name));
  const nested = [...tags, ...operation.parameters].map(({ extensions }) => extensions);
  const holders = [api.extensions, operation.pathExtensions, operation.extensions, ...nested];
  return holders.filter((extensions) => IGNORE_KEY in extensions);
}

/** Only the findings that a generated tool makes up for. */
export function findRemedies(facts: Facts, config: Config, generated: Generated): Finding[] {
  const rules = RULES.filter(({ shim }) => shim);
  return findProblems(facts, config, generated, rules).filter(({ shim }) => shim);
}

/** Runs the rules. It throws an `InputError` when the config names a rule that doesn't exist. */
export function findProblems(facts: Facts, config: Config, generated: Generated, rules = RULES): Finding[] {
  const { api } = facts;
  const levelsAt = configuredLevels(config.lint);
  const judged = judgedOperations(facts, generated);
  const context: RuleContext = {
    facts,
    operations: [...judged.keys()],
    settings: config.lint,
    ruleIds: RULE_IDS,
  };
  const findings: Finding[] = [];

  function report(rule: Rule, problem: SpecProblem, scope: Scope): void {
    const severity = scope.levels[rule.id] ?? problem.severity ?? rule.severity;
    if (severity === 'off' || scope.extensions.some((holder) => ignores(holder, rule.id))) return;
    const { message, method, path, subject, location } = problem;
    const shim = problem.beyondShim ? undefined : shimName(rule, scope.entry, generated.mode);
    findings.push({
      rule: rule.id,
      severity,
      message,
      help: helpOf(rule),
      method,
      path,
      subject,
      location,
      shim,
    });
  }

  const ignoringTags = api.tags.filter(({ extensions }) => IGNORE_KEY in extensions);
  for (const [operationFacts, entry] of judged) {
    const { operation } = operationFacts;
    const { method, path, location } = operation;
    const scope = { levels: levelsAt(path), extensions: ignoreHolders(operation, api, ignoringTags), entry };
    for (const rule of rules) {
      const problem = rule.checkOperation?.(operationFacts, context);
      if (problem) report(rule, { ...problem, method, path, location }, scope);
    }
  }
  for (const rule of rules) {
    for (const problem of rule.checkSpec?.(context) ?? []) {
      report(rule, problem, {
        levels: levelsAt(problem.path),
        extensions: [api.extensions, problem.extensions],
      });
    }
  }
  return findings;
}

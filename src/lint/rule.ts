import type { Facts, OperationFacts } from '../analysis/facts.ts';
import type { LintSettings } from '../config/lint.ts';
import type { Severity } from '../config/severity.ts';
import type { SpecExtensions } from '../model/api.ts';
import type { Location } from '../model/location.ts';
import type { CategoryId } from './categories.ts';

export interface RuleContext {
  facts: Facts;
  /** The operations that become tools, which are the ones that are judged. */
  operations: OperationFacts[];
  settings: LintSettings;
  ruleIds: string[];
}

/** What is wrong with one operation. */
export interface Problem {
  message: string;
  /** Replaces the rule's own, but not the config's. */
  severity?: Severity;
  /** The rule's shim can't help in this case. */
  beyondShim?: boolean;
}

/** What is wrong elsewhere in the spec. */
export interface SpecProblem extends Problem {
  location: Location;
  /** Tells it from the rule's other findings, and stays the same when lines move. */
  subject?: string;
  method?: string;
  path?: string;
  /** Those of the object at fault, which may ask for the rule to be ignored. */
  extensions?: SpecExtensions;
}

export interface Shim {
  /** `own` is the operation's own tool, and `discovery` is `search_tools`. */
  tool: 'own' | 'list' | 'aggregate' | 'batch' | 'discovery';
  /** Completes "The tool …". */
  does: string;
  /** What it leaves as it was. */
  caveat?: string;
}

export interface Rule {
  id: string;
  severity: Severity;
  /** A rule without one doesn't count towards the score. */
  category?: CategoryId;
  title: string;
  /** Why it hurts an agent. */
  why: string;
  /** How to fix the API. */
  fix: string;
  /** Exactly when it is reported, for the rule reference. */
  when: string;
  shim?: Shim;
  /** YAML, laid over the base spec of the rule reference. */
  examples: { failing: string; passing: string; config?: string };
  /** A rule that judges each operation gives at most one problem for each. */
  checkOperation?(facts: OperationFacts, context: RuleContext): Problem | undefined;
  checkSpec?(context: RuleContext): SpecProblem[];
}

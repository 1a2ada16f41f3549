import type { Severity } from '../config/severity.ts';
import type { Position, Sources } from '../model/location.ts';
import { specName } from './files.ts';
import { compareSeverity, type Finding } from './finding.ts';
import { RULE_IDS, ruleOf } from './registry.ts';
import type { Rule } from './rule.ts';
import type { Scorecard } from './score.ts';
import type { TokenCost } from './token-cost.ts';

export interface PlacedFinding extends Finding, Position {
  /** Relative to the working directory, or a URL. */
  file: string;
}

interface JudgedOperation {
  method: string;
  path: string;
  tools: string[];
}

export interface SpecResult extends Scorecard {
  spec: string;
  title: string;
  operations: JudgedOperation[];
  /** Those of all the spec's operations, judged or not. */
  paths: string[];
  tokens: TokenCost;
  /** Gravest first, without those in the baseline. */
  findings: PlacedFinding[];
  baseline?: { known: number; fixed: number };
  /** Why this spec fails the run. Empty when it passes. */
  failures: string[];
  /** The text of each file that has a finding, by its `file`. */
  texts: Map<string, string | undefined>;
}

/** What every format shows. */
export interface Report {
  results: SpecResult[];
  unreadable: { spec: string; message: string }[];
  /** Shimwright's own. */
  version: string;
}

export interface FormatOptions {
  colour: boolean;
  /** List every finding, in the formats that would show only a few of each rule. */
  all: boolean;
  /** Columns to wrap prose at. */
  width: number;
}

export type Format = (report: Report, options: FormatOptions) => string;

/** Gives findings their lines, and puts them in order: by severity, by rule, and then as the spec has them. */
export function place(findings: Finding[], sources: Sources): PlacedFinding[] {
  const locations = [...new Set(findings.map(({ location }) => location))];
  const positions = sources.positions(locations);
  const files = new Map(
    [...new Set(locations.map(({ file }) => file))].map((file) => [file, specName(file)]),
  );
  const positionOf = new Map(locations.map((location, index) => [location, positions[index]]));

  const placed = findings.map((finding): PlacedFinding => {
    const { line, column } = positionOf.get(finding.location) ?? { line: 1, column: 1 };
    return { ...finding, file: files.get(finding.location.file) ?? '', line, column };
  });
  return placed.sort(
    (first, second) =>
      compareSeverity(first.severity, second.severity) ||
      RULE_IDS.indexOf(first.rule) - RULE_IDS.indexOf(second.rule),
  );
}

export interface RuleGroup {
  rule: Rule;
  severity: Severity;
  findings: PlacedFinding[];
}

/** The findings of each rule at each severity, in the order given. */
export function groupByRule(findings: PlacedFinding[]): RuleGroup[] {
  const groups = new Map<string, RuleGroup>();
  for (const finding of findings) {
    const { severity } = finding;
    const key = `${severity} ${finding.rule}`;
    groups.getOrInsert(key, { rule: ruleOf(finding), severity, findings: [] }).findings.push(finding);
  }
  return [...groups.values()];
}

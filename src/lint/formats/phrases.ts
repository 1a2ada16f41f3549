import { SEVERITIES } from '../../config/severity.ts';
import { clip, counted } from '../../runtime/text.ts';
import { countBySeverity, type Finding, operationOf } from '../finding.ts';
import { ruleOf } from '../registry.ts';
import type { PlacedFinding, RuleGroup, SpecResult } from '../report.ts';
import { roughly, type TokenCost } from '../token-cost.ts';

export function shortOperation(finding: Finding): string | undefined {
  const operation = operationOf(finding);
  return operation && clip(operation, 160);
}

/** The whole of a finding, a paragraph to each part. */
export function paragraphs(finding: Finding): string[] {
  const note = shimNote(finding);
  return [headline(finding), finding.help, ...(note ? [note] : [])];
}

export function placeOf({ file, line, column }: PlacedFinding): string {
  return `${file}:${line}:${column}`;
}

/** A finding's message for a place that shows nothing else of it. */
export function headline(finding: Finding): string {
  const operation = shortOperation(finding);
  return operation ? `${operation}: ${finding.message}` : finding.message;
}

function shimSentence(subject: string, finding: Finding): string | undefined {
  const { shim } = ruleOf(finding);
  return shim && [`${subject} ${shim.does}.`, shim.caveat].filter(Boolean).join(' ');
}

/** What a finding's shim does about it, and what it doesn't. */
export function shimNote(finding: Finding): string | undefined {
  return finding.shim && shimSentence(`The tool \`${finding.shim}\``, finding);
}

/** The same for all the findings of a rule, some of which may have no shim. */
export function groupShimNote({ findings }: RuleGroup): string | undefined {
  const shimmed = findings.filter(({ shim }) => shim);
  const [first] = shimmed;
  if (!first) return undefined;
  if (findings.length === 1) return shimNote(first);
  const share = shimmed.length === findings.length ? 'each' : `${shimmed.length} of these`;
  return shimSentence(`For ${share}, a tool such as \`${first.shim}\``, first);
}

/** As in `3 errors, 1 warning`. */
export function tally(findings: Finding[]): string {
  if (findings.length === 0) return 'no findings';
  const counts = countBySeverity(findings);
  const present = SEVERITIES.filter((severity) => counts[severity] > 0);
  return present
    .map((severity) => counted(counts[severity], severity, severity === 'info' ? 'info' : undefined))
    .join(', ');
}

function aboutTokens(tokens: number): string {
  return `about ${counted(roughly(tokens), 'token')}`;
}

export function tokenNote({ mode, tools, all, listedTools, listed }: TokenCost): string {
  const whole = `Listing ${counted(tools, 'tool')} costs an agent ${aboutTokens(all)}.`;
  if (mode === 'direct') return whole;
  return `${whole} Discovery mode lists ${listedTools} in their place, for ${aboutTokens(listed)}.`;
}

export function baselineNote({ baseline }: SpecResult): string | undefined {
  if (!baseline) return undefined;
  const known = `The baseline hides ${counted(baseline.known, 'known finding')}.`;
  if (baseline.fixed === 0) return known;
  return `${known} It also holds ${baseline.fixed} no longer found, which --update-baseline removes.`;
}

export function summaryLine(result: SpecResult): string {
  const { spec, score, scoreWithShims, findings } = result;
  return `${verdict(result)} ${spec} scores ${score}, and ${scoreWithShims} with shims: ${tally(findings)}.`;
}

export function verdict({ failures }: SpecResult): string {
  return failures.length > 0 ? `Failed: ${failures.join(', and ')}.` : 'Passed.';
}

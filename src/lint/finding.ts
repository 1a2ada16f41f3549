import { SEVERITIES, type Severity } from '../config/severity.ts';
import type { Location } from '../model/location.ts';
import { operationKey } from '../runtime/plan/operation.ts';

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  /** Why it hurts an agent, and how to fix the API. */
  help: string;
  method?: string;
  path?: string;
  /** What it is about when that is not an operation, such as a security scheme's name. */
  subject?: string;
  location: Location;
  /** The generated tool that makes up for it. */
  shim?: string;
}

export function countBySeverity(findings: { severity: Severity }[]): Record<Severity, number> {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}

/** Negative when `first` is the graver. */
export function compareSeverity(first: Severity, second: Severity): number {
  return SEVERITIES.indexOf(first) - SEVERITIES.indexOf(second);
}

/** The operation that a finding is about, as in `GET /orders`. */
export function operationOf({ method, path }: Pick<Finding, 'method' | 'path'>): string | undefined {
  return method === undefined || path === undefined ? undefined : operationKey({ method, path });
}

/** Names a finding within its spec, wherever its lines are and however its message is worded. */
export function fingerprintOf(finding: Finding): string {
  return [finding.rule, operationOf(finding) ?? finding.subject].filter(Boolean).join(' ');
}

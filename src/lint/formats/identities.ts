import { createHash } from 'node:crypto';
import { fingerprintOf } from '../finding.ts';
import type { PlacedFinding, Report } from '../report.ts';

/** Every finding with an id that is unique in the report and stays the same from one commit to the next. */
export function identified({ results }: Report): { finding: PlacedFinding; id: string }[] {
  const seen = new Map<string, number>();
  return results.flatMap(({ spec, findings }) =>
    findings.map((finding) => {
      const name = `${spec} ${fingerprintOf(finding)}`;
      const occurrence = (seen.get(name) ?? 0) + 1;
      seen.set(name, occurrence);
      return { finding, id: createHash('sha256').update(`${name} ${occurrence}`).digest('hex').slice(0, 32) };
    }),
  );
}

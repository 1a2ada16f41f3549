import type { Severity } from '../../config/severity.ts';
import { printable } from '../../runtime/text.ts';
import type { Format } from '../report.ts';
import { jsonText } from './escape.ts';
import { identified } from './identities.ts';
import { headline } from './phrases.ts';

const SEVERITY_NAMES: Record<Severity, string> = { error: 'major', warning: 'minor', info: 'info' };

/** GitLab's Code Quality report, which merge requests show. */
export const gitlab: Format = (report) =>
  jsonText(
    identified(report).map(({ finding, id }) => ({
      check_name: finding.rule,
      description: printable(headline(finding)),
      fingerprint: id,
      severity: SEVERITY_NAMES[finding.severity],
      location: { path: finding.file, lines: { begin: finding.line } },
    })),
  );

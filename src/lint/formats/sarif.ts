import type { Severity } from '../../config/severity.ts';
import { isUrl } from '../../runtime/http/hosts.ts';
import { printable } from '../../runtime/text.ts';
import { RULE_IDS, RULES } from '../registry.ts';
import type { Format, PlacedFinding } from '../report.ts';
import type { Rule } from '../rule.ts';
import { jsonText } from './escape.ts';
import { identified } from './identities.ts';
import { headline, shimNote } from './phrases.ts';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };

/** In a message, braces mark placeholders (section 3.11.5) and brackets mark links (3.11.6). */
function message(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[{}]/g, '$&$&')
      .replace(/[[\]\\]/g, '\\$&'),
  };
}

function uriOf(file: string): string {
  if (isUrl(file)) return file.replace(/[|^{}`\\]|(?<=\/\/.+\/.*)[[\]]/g, encodeURIComponent);
  return file.split('/').map(encodeURIComponent).join('/');
}

function descriptor({ id, title, when, why, fix, severity, category }: Rule) {
  return {
    id,
    shortDescription: { text: title },
    fullDescription: { text: when },
    help: { text: `${why} ${fix}`, markdown: `${why}\n\n**Fix:** ${fix}` },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: category ? [category] : [] },
  };
}

function result({ finding, id }: { finding: PlacedFinding; id: string }) {
  const { rule, severity, file, line, column, method, path, shim } = finding;
  const region = { startLine: line, startColumn: column };
  return {
    ruleId: rule,
    ruleIndex: RULE_IDS.indexOf(rule),
    level: LEVELS[severity],
    message: message([headline(finding), shimNote(finding)].filter(Boolean).join(' ')),
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
    partialFingerprints: { 'shimwright/v1': id },
    properties: { method, path, shim },
  };
}

export const sarif: Format = (report) => {
  const { results, unreadable, version } = report;
  const invocation = {
    executionSuccessful: unreadable.length === 0,
    toolExecutionNotifications: unreadable.map((spec) => ({
      level: 'error',
      message: message(spec.message),
    })),
  };
  const run = {
    tool: { driver: { name: 'Shimwright', version, rules: RULES.map(descriptor) } },
    invocations: [invocation],
    columnKind: 'utf16CodeUnits',
    results: identified(report).map(result),
    properties: {
      scores: results.map(({ spec, score, scoreWithShims }) => ({ spec, score, scoreWithShims })),
    },
  };
  return jsonText({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [run],
  });
};

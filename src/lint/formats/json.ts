import type { Format, PlacedFinding, SpecResult } from '../report.ts';
import { jsonText } from './escape.ts';
import { shimNote } from './phrases.ts';

function findingJson(finding: PlacedFinding) {
  const { rule, severity, message, help, method, path, file, line, column, shim } = finding;
  return {
    rule,
    severity,
    message,
    help,
    method,
    path,
    file,
    line,
    column,
    shim,
    shimNote: shimNote(finding),
  };
}

function resultJson(result: SpecResult) {
  const { spec, title, score, scoreWithShims, categories, tokens, baseline, failures } = result;
  return {
    spec,
    title,
    passed: failures.length === 0,
    score,
    scoreWithShims,
    categories,
    operations: result.operations.length,
    tokens,
    baseline,
    findings: result.findings.map(findingJson),
  };
}

export const json: Format = ({ results, unreadable }) =>
  jsonText({ results: results.map(resultJson), unreadable });

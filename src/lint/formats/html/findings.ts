import { SEVERITIES } from '../../../config/severity.ts';
import { operationKey } from '../../../runtime/plan/operation.ts';
import { counted, printable, unicodeEscape } from '../../../runtime/text.ts';
import { operationOf } from '../../finding.ts';
import { groupByRule, type PlacedFinding, type RuleGroup, type SpecResult } from '../../report.ts';
import { groupShimNote, placeOf } from '../phrases.ts';
import { Markup, markup, withCode } from './markup.ts';

/** A row of the table, as page.js reads it. */
interface Row {
  method?: string;
  path?: string;
  tools: string[];
  /** Where an operation is. The findings of the whole spec each have their own. */
  place?: string;
  findings: (Pick<PlacedFinding, 'rule' | 'severity' | 'message' | 'shim'> & { place?: string })[];
}

function ruleItem(group: RuleGroup): Markup {
  const { rule, severity, findings } = group;
  const shim = groupShimNote(group);
  return markup`<details>
    <summary>
      <span class="badge ${severity}">${severity}</span>
      <span class="title">${rule.title} <code>${rule.id}</code></span>
      <span class="count">${findings.length.toLocaleString('en')}</span>
    </summary>
    <dl>
      <dt>Why</dt><dd>${withCode(rule.why)}</dd>
      <dt>Fix</dt><dd>${withCode(rule.fix)}</dd>
      ${shim && markup`<dt>Shim</dt><dd>${withCode(shim)}</dd>`}
    </dl>
    <button type="button" data-rule="${rule.id}">Show ${counted(findings.length, 'finding')}</button>
  </details>`;
}

export function ruleList({ findings }: SpecResult): Markup | false {
  if (findings.length === 0) return false;
  return markup`<h3>What to fix</h3><div class="card rules">${groupByRule(findings).map(ruleItem)}</div>`;
}

/** A row for each operation, and one for the whole spec if it has findings. Those with the gravest come first. */
function rowsOf({ operations, findings }: SpecResult): Row[] {
  const tools = new Map(operations.map((operation) => [operationKey(operation), operation.tools]));
  const rows = new Map<string | undefined, Row>();
  const rowFor = (about: { method?: string; path?: string }): Row => {
    const key = operationOf(about);
    const path = about.path && printable(about.path);
    const row = rows.get(key) ?? {
      method: about.method,
      path,
      tools: tools.get(key ?? '') ?? [],
      findings: [],
    };
    rows.set(key, row);
    return row;
  };
  for (const finding of findings) {
    const { rule, severity, message, shim } = finding;
    const row = rowFor(finding);
    const place = printable(placeOf(finding));
    if (row.path) row.place = place;
    row.findings.push({
      rule,
      severity,
      message: printable(message),
      shim,
      place: row.path ? undefined : place,
    });
  }
  for (const operation of operations) rowFor(operation);
  return [...rows.values()];
}

/** The rows travel as data, and the script draws only those in view, so that thousands open at once. */
export function operationTable(result: SpecResult): Markup {
  const ruleIds = new Set(result.findings.map(({ rule }) => rule));
  const data = JSON.stringify(rowsOf(result)).replaceAll('<', unicodeEscape);
  return markup`<h3>Operations</h3>
  <div class="card operations">
    <form>
      <label>Search <input type="search" name="words" placeholder="Method, path, tool or message"></label>
      <label>Severity <select name="severity">
        <option value="">Any</option>
        ${SEVERITIES.map((severity) => markup`<option>${severity}</option>`)}
        <option value="none">no findings</option>
      </select></label>
      <label>Rule <select name="rule">
        <option value="">Any</option>
        ${[...ruleIds].map((id) => markup`<option>${id}</option>`)}
      </select></label>
      <p role="status" class="quiet"></p>
    </form>
    <noscript><p>This table needs JavaScript.</p></noscript>
    <table aria-label="Operations">
      <thead><tr><th scope="col">Operation and its tools</th><th scope="col">Findings</th></tr></thead>
      <tbody></tbody>
    </table>
    <button type="button" class="more" hidden>Show more</button>
    <script type="application/json">${new Markup(data)}</script>
  </div>`;
}

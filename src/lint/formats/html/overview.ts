import { SEVERITIES } from '../../../config/severity.ts';
import { clip, counted, printable } from '../../../runtime/text.ts';
import { countBySeverity } from '../../finding.ts';
import { ruleOf } from '../../registry.ts';
import type { SpecResult } from '../../report.ts';
import type { CategoryScore } from '../../score.ts';
import { roughly } from '../../token-cost.ts';
import { baselineNote, tally, tokenNote, verdict } from '../phrases.ts';
import { type Markup, markup } from './markup.ts';

function dial(score: number, label: string, kind: string): Markup {
  return markup`<figure class="dial">
    <svg viewBox="0 0 120 120" role="img" aria-label="${score} out of 100">
      <circle class="track" cx="60" cy="60" r="52"/>
      ${score > 0 && markup`<circle class="${kind}" cx="60" cy="60" r="52" pathLength="100" stroke-dasharray="${score} 100"/>`}
      <text x="60" y="60">${score}</text>
    </svg>
    <figcaption>${label}</figcaption>
  </figure>`;
}

function figure(value: number, label: string): Markup {
  return markup`<div><dt>${label}</dt><dd>${value.toLocaleString('en')}</dd></div>`;
}

/** Bars from the left, the first on top. Each length is a percentage. */
function bars(lengths: [kind: string, length: number][]): Markup {
  const rectangles = lengths.map(([kind, length]) => {
    return markup`<rect class="${kind}" width="${length.toFixed(1)}%" height="100%"/>`;
  });
  return markup`<svg class="bar" aria-hidden="true">${rectangles.toReversed()}</svg>`;
}

function scoreRow({ title, score, scoreWithShims }: CategoryScore): Markup {
  const chart = bars([
    ['own', score],
    ['shimmed', scoreWithShims],
  ]);
  return markup`<tr><th scope="row">${title}</th><td>${chart}</td><td>${score}</td><td>${scoreWithShims}</td></tr>`;
}

function findingRows({ categories, findings }: SpecResult): Markup[] {
  const rows = [...categories, { id: undefined, title: 'Other' }].map(({ id, title }) => {
    const own = findings.filter((finding) => ruleOf(finding).category === id);
    return { id, title, total: own.length, ...countBySeverity(own) };
  });
  const scale = 100 / Math.max(1, ...rows.map(({ total }) => total));
  return rows
    .filter(({ id, total }) => id || total > 0)
    .map((row) => {
      const chart = bars([
        ['error', row.error * scale],
        ['warning', (row.error + row.warning) * scale],
        ['info', row.total * scale],
      ]);
      const counts = SEVERITIES.map((severity) => markup`<td>${row[severity].toLocaleString('en')}</td>`);
      return markup`<tr><th scope="row">${row.title}</th><td>${chart}</td>${counts}</tr>`;
    });
}

function chart(caption: string, series: Record<string, string>, rows: Markup[]): Markup {
  const headings = Object.entries(series).map(([kind, label]) => {
    return markup`<th scope="col"><span class="key ${kind}"></span>${label}</th>`;
  });
  return markup`<div class="card"><table class="chart">
    <caption>${caption}</caption>
    <thead><tr><th scope="col">Category</th><td></td>${headings}</tr></thead>
    <tbody>${rows}</tbody>
  </table></div>`;
}

/** A spec's verdict, scores and charts. They need no script. */
export function overview(result: SpecResult): Markup {
  const { title, spec, score, scoreWithShims, operations, findings, tokens, failures } = result;
  const shimmed = findings.filter(({ shim }) => shim).length;
  return markup`<div class="card hero">
    <div class="about">
      <h2>${printable(clip(title, 100))}</h2>
      <p><code>${printable(spec)}</code></p>
      <p><strong class="verdict ${failures.length > 0 ? 'error' : 'passed'}">${verdict(result)}</strong>
        It has ${tally(findings)}. ${shimmed > 0 && `A shim makes up for ${counted(shimmed, 'finding')}.`}
        ${baselineNote(result)}</p>
      <dl>
        ${figure(operations.length, 'Operations')}
        ${figure(tokens.tools, 'Tools with shims')}
        ${figure(roughly(tokens.listed), 'Tokens to list')}
      </dl>
      <p class="quiet">${tokenNote(tokens)}</p>
    </div>
    ${dial(score, 'As it stands', 'own')}
    ${dial(scoreWithShims, 'With shims', 'shimmed')}
  </div>
  <div class="charts">
    ${chart('Score by category', { own: 'As it stands', shimmed: 'With shims' }, result.categories.map(scoreRow))}
    ${chart('Findings by category', { error: 'Errors', warning: 'Warnings', info: 'Info' }, findingRows(result))}
  </div>`;
}

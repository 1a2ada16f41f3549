import { createHash } from 'node:crypto';
import { clip, printable } from '../../runtime/text.ts';
import type { Format, Report, SpecResult } from '../report.ts';
import { operationTable, ruleList } from './html/findings.ts';
import { Markup, markup } from './html/markup.ts';
import { overview } from './html/overview.ts';
import style from './html/page.css' with { type: 'text' };
import script from './html/page.js' with { type: 'text' };

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

function contents({ results }: Report): Markup | false {
  if (results.length < 2) return false;
  const links = results.map(({ spec, score }, index) => {
    return markup`<li><a href="#spec-${index}">${printable(spec)} <b>${score}</b></a></li>`;
  });
  return markup`<nav aria-label="Specs"><ul>${links}</ul></nav>`;
}

function section(result: SpecResult, index: number): Markup {
  return markup`<section id="spec-${index}">${overview(result)}${ruleList(result)}${operationTable(result)}</section>`;
}

/** One page that needs nothing else. Its policy lets only its own style and script run, and nothing load. */
export const html: Format = (report) => {
  const { results, unreadable, version } = report;
  const title = printable(clip(results.map((result) => result.title).join(', '), 100));
  const policy = `default-src 'none'; style-src ${hashSource(style)}; script-src ${hashSource(script)}`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}: agent-friendliness</title>
<style>${new Markup(style)}</style>
</head>
<body>
<header><h1>Agent-friendliness report</h1><p class="quiet">Shimwright ${version}</p></header>
<main>
${unreadable.map(({ message }) => markup`<p class="card"><span class="badge error">unreadable</span> ${printable(message)}</p>`)}
${contents(report)}
${results.map(section)}
</main>
<footer class="quiet">A shim saves the agent's tokens, not the API's load. Token counts are estimates.</footer>
<script type="module">${new Markup(script)}</script>
</body>
</html>
`.text;
};

import { clip, counted, printable } from '../../runtime/text.ts';
import {
  type Format,
  groupByRule,
  type PlacedFinding,
  type Report,
  type RuleGroup,
  type SpecResult,
} from '../report.ts';
import {
  baselineNote,
  groupShimNote,
  placeOf,
  shortOperation,
  tally,
  tokenNote,
  verdict,
} from './phrases.ts';

/** GitHub refuses a longer comment. */
const MOST_CHARACTERS = 65_000;
const WORD_JOINER = '&#8288;';

/** Spec text as prose. Forges link mentions, issues and addresses after unescaping, so those are split. */
function prose(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>&|~$!#]/g, '\\$&')
    .replace(/@|[#!](?=\d)|:(?=\S)|www(?=\.)/gi, `$&${WORD_JOINER}`);
}

function code(text: string): string {
  const content = printable(text);
  const longestRun = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}

function findingItem(finding: PlacedFinding): string {
  const operation = shortOperation(finding);
  const subject = operation ? `${code(operation)} at ` : 'At ';
  return `- ${subject}${code(placeOf(finding))}: ${prose(clip(finding.message, 300))}`;
}

function groupSection(group: RuleGroup, mostFindings: number): string[] {
  const { rule, severity, findings } = group;
  const items = findings.slice(0, mostFindings).map(findingItem);
  if (findings.length > items.length)
    items.push(`- and ${counted(findings.length - items.length, 'more', 'more')}`);
  const shim = groupShimNote(group);
  return [
    `<details${severity === 'error' ? ' open' : ''}>`,
    `<summary><b>${severity}</b> <code>${rule.id}</code>: ${rule.title} (${findings.length})</summary>\n`,
    `${rule.why}\n`,
    `**Fix:** ${rule.fix}\n`,
    ...(shim ? [`**Shim:** ${shim}\n`] : []),
    `${items.join('\n')}\n`,
    '</details>\n',
  ];
}

function resultSection(result: SpecResult, mostFindings: number): string[] {
  const { spec, title, score, scoreWithShims, categories, findings, operations } = result;
  const overview = [
    `## ${prose(clip(title, 100))} scores ${score} of 100 for agents, and ${scoreWithShims} with shims\n`,
    `**${verdict(result)}** ${code(spec)} has ${counted(operations.length, 'operation')}: ${tally(findings)}.\n`,
  ];
  if (mostFindings === 0) return overview;
  return [
    ...overview,
    '| Category | As it stands | With shims |',
    '| --- | ---: | ---: |',
    ...categories.map((category) => `| ${category.title} | ${category.score} | ${category.scoreWithShims} |`),
    `\n${[tokenNote(result.tokens), baselineNote(result)].filter(Boolean).join(' ')}\n`,
    ...groupByRule(findings).flatMap((group) => groupSection(group, mostFindings)),
  ];
}

function page({ results, unreadable }: Report, mostFindings: number): string {
  return [
    ...unreadable.map(({ spec, message }) => `## ${code(spec)} can't be read\n\nWhy: ${prose(message)}\n`),
    ...results.flatMap((result) => resultSection(result, mostFindings)),
  ].join('\n');
}

/** Lists fewer findings of each rule until it fits in a pull request's comment. */
export const markdown: Format = (report, { all }) => {
  if (all) return page(report, Number.POSITIVE_INFINITY);
  for (const mostFindings of [10, 3, 1]) {
    const text = page(report, mostFindings);
    if (text.length <= MOST_CHARACTERS) return text;
  }
  return page(report, 0);
};

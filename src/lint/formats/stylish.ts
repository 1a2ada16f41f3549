import { styleText } from 'node:util';
import type { Severity } from '../../config/severity.ts';
import { clip, counted, printable } from '../../runtime/text.ts';
import {
  type Format,
  type FormatOptions,
  groupByRule,
  type PlacedFinding,
  type RuleGroup,
  type SpecResult,
} from '../report.ts';
import type { Scores } from '../score.ts';
import { type FrameLine, frameCutter } from './code-frame.ts';
import {
  baselineNote,
  groupShimNote,
  placeOf,
  shortOperation,
  tally,
  tokenNote,
  verdict,
} from './phrases.ts';

type Style = Parameters<typeof styleText>[0];

interface Page extends FormatOptions {
  paint(style: Style, text: string): string;
  frameOf(finding: PlacedFinding): FrameLine[];
}

const COLOURS: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'blue' };
const MOST_LISTED: Record<Severity, number> = { error: 5, warning: 3, info: 2 };
/** A report with no more findings than this lists them all. */
const FEW_FINDINGS = 30;
const BAR_WIDTH = 20;
const GUTTER_WIDTH = 14;

/** Wraps our own prose. Spec text is never wrapped, since a line that it starts could be a CI command. */
function labelled(label: string, text: string, { paint, width }: Page): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${width - 10}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  return lines.map((line, index) => `  ${paint('dim', (index === 0 ? label : '').padEnd(5))} ${line}`);
}

function frameLines(finding: PlacedFinding, { paint, frameOf }: Page): string[] {
  const frame = frameOf(finding);
  const digits = String(frame.at(-1)?.number).length;
  const gutter = (number: number | '') => paint('dim', `    ${String(number).padStart(digits)} │`);
  return frame.flatMap(({ number, text, mark }) => {
    if (!mark) return [`${gutter(number)} ${paint('dim', text)}`];
    const underline = paint(COLOURS[finding.severity], '^'.repeat(mark.length));
    return [`${gutter(number)} ${text}`, `${gutter('')} ${' '.repeat(mark.start)}${underline}`];
  });
}

function findingLine(finding: PlacedFinding, showMessage: boolean, { paint }: Page): string {
  const parts = [
    paint('bold', printable(shortOperation(finding) ?? '')),
    showMessage || !finding.path ? printable(clip(finding.message, 400)) : '',
    paint('dim', printable(placeOf(finding))),
  ];
  return `  • ${parts.filter(Boolean).join('  ')}`;
}

function groupLines(group: RuleGroup, page: Page): string[] {
  const { rule, severity, findings } = group;
  const { paint } = page;
  const listed = page.all ? findings : findings.slice(0, MOST_LISTED[severity]);
  const lines = [
    `${paint(COLOURS[severity], severity)} ${paint('bold', rule.id)}  ${rule.title} (${findings.length})`,
  ];
  for (const [index, finding] of listed.entries()) {
    lines.push(findingLine(finding, finding.message !== listed[index - 1]?.message, page));
    if (index === 0 && severity !== 'info') lines.push(...frameLines(finding, page));
  }
  const unlisted = findings.length - listed.length;
  if (unlisted > 0)
    lines.push(paint('dim', `  … and ${counted(unlisted, 'more', 'more')} (--all lists them)`));
  const shim = groupShimNote(group);
  return [
    ...lines,
    ...labelled('Why', rule.why, page),
    ...labelled('Fix', rule.fix, page),
    ...(shim ? labelled('Shim', shim, page) : []),
    '',
  ];
}

function scoreLine(title: string, { score, scoreWithShims }: Scores, { paint }: Page): string {
  const own = Math.floor((score / 100) * BAR_WIDTH);
  const shimmed = Math.floor((scoreWithShims / 100) * BAR_WIDTH);
  const bar =
    paint('green', '█'.repeat(own)) +
    paint('cyan', '▒'.repeat(shimmed - own)) +
    paint('dim', '·'.repeat(BAR_WIDTH - shimmed));
  return `  ${title.padEnd(18)}${String(score).padStart(12)}${String(scoreWithShims).padStart(12)}  ${bar}`;
}

function summaryLines(result: SpecResult, page: Page): string[] {
  const { paint } = page;
  const outcome = paint(result.failures.length > 0 ? 'red' : 'green', verdict(result));
  const baseline = baselineNote(result);
  return [
    paint('dim', `  ${''.padEnd(18)}As it stands  With shims`),
    ...result.categories.map((category) => scoreLine(category.title, category, page)),
    paint('bold', scoreLine('Score', result, page)),
    '',
    tokenNote(result.tokens),
    ...(baseline ? [baseline] : []),
    `Checked ${counted(result.operations.length, 'operation')}: ${tally(result.findings)}. ${outcome}`,
    '',
  ];
}

function pageFor({ texts, findings }: SpecResult, options: FormatOptions): Page {
  const cutters = new Map<string, ReturnType<typeof frameCutter>>();
  return {
    ...options,
    all: options.all || findings.length <= FEW_FINDINGS,
    paint: (style, text) =>
      options.colour && text ? styleText(style, text, { validateStream: false }) : text,
    frameOf(finding) {
      const cut = cutters.getOrInsertComputed(finding.file, (file) =>
        frameCutter(texts.get(file) ?? '', options.width - GUTTER_WIDTH),
      );
      return cut(finding);
    },
  };
}

/** Findings by rule, with the score last, where a terminal leaves the eye. Unreadable specs go to stderr. */
export const stylish: Format = ({ results }, options) => {
  const sections = results.flatMap((result) => {
    const page = pageFor(result, options);
    return [
      `${page.paint('underline', printable(result.spec))}  ${printable(clip(result.title, 100))}\n`,
      ...groupByRule(result.findings).flatMap((group) => groupLines(group, page)),
      ...summaryLines(result, page),
    ];
  });
  return sections.join('\n');
};

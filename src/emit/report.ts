import { join, resolve } from 'node:path';
import { type CatalogueTool, toolsOf } from '../runtime/catalogue.ts';
import { operationKey } from '../runtime/plan/operation.ts';
import { counted, printable } from '../runtime/text.ts';
import { clientConfigs } from './clients.ts';
import { shellWord } from './encode.ts';
import { type BuildOutcome, ENTRY_FILE } from './folder/apply.ts';
import type { Update } from './folder/update.ts';
import { someOf } from './some-of.ts';
import type { ToolChanges } from './tool-changes.ts';
import type { WholePlan } from './whole-plan.ts';

const MAX_LISTED = 40;
const MAX_NAMED = 3;
const MAX_AREAS = 8;

/** A lint finding that a tool makes up for. */
export interface Remedy {
  rule: string;
  shim: string;
}

/** A heading and its lines. Without lines, nothing. */
function section(heading: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  return [`${heading}\n  ${someOf(lines.map(printable), MAX_LISTED, '\n  ')}`];
}

function columns(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

function toolLines(tools: CatalogueTool[], areas: string[]): string[] {
  if (tools.length <= MAX_LISTED) {
    return columns(tools.map(({ name, kind, entry }) => [name, kind, operationKey(entry)]));
  }
  const kinds = (['call', 'list', 'aggregate', 'batch'] as const).map((kind) => {
    return counted(tools.filter((tool) => tool.kind === kind).length, kind, kind);
  });
  return [
    kinds.join(', '),
    `Largest areas: ${areas.slice(0, MAX_AREAS).join(', ')}`,
    '`shimwright tools` lists them all.',
  ];
}

function toolChangeSections({ added, removed, changed }: ToolChanges): string[] {
  return Object.entries({ added, removed, changed }).flatMap(([verb, names]) =>
    section(`${counted(names.length, 'tool')} ${verb}:`, names),
  );
}

function remedyLines(remedies: Remedy[]): string[] {
  const rules = [...new Set(remedies.map((remedy) => remedy.rule))];
  const rows = rules.map((rule) => {
    const shims = remedies.filter((remedy) => remedy.rule === rule).map((remedy) => remedy.shim);
    return [rule, someOf([...new Set(shims)], MAX_NAMED)];
  });
  return columns(rows);
}

function nextSteps({ folder, packageJson }: Update, build: BuildOutcome): string[] {
  const out = shellWord(folder.path);
  if (build === 'built') {
    return packageJson.dependenciesChanged
      ? [`Its dependencies changed: run \`npm install\` in ${out}.`]
      : [];
  }
  const removed = build === 'removed' ? 'The old dist/ was out of date and is gone. ' : '';
  return [`${removed}To build it, run \`npm install\` in ${out}.`];
}

/** What `generate` prints when it is done. */
export function generationReport(
  plan: WholePlan,
  update: Update,
  build: BuildOutcome,
  remedies: Remedy[],
): string {
  const { server, entries } = plan;
  const tools = entries.flatMap(toolsOf);
  const toolChanges = update.tools && toolChangeSections(update.tools);
  const clients = clientConfigs(server, resolve(update.folder.path, ENTRY_FILE));
  const sections = [
    `Generated ${server.name} in ${update.folder.path}: ${counted(tools.length, 'tool')} from ` +
      `${counted(entries.length, 'operation')}, in ${server.mode} mode.`,
    ...(toolChanges ?? section('Tools:', toolLines(tools, server.areas))),
    ...(toolChanges?.length === 0 ? ['No tool was added, removed or changed.'] : []),
    ...section(`Made up for ${counted(remedies.length, 'finding')}:`, remedyLines(remedies)),
    ...section('Kept as you edited them (--check counts them as drift):', update.edited),
    ...nextSteps(update, build),
    `Add it to Claude Code:\n  ${clients.claudeCode}`,
    `Or paste this into Claude Desktop or Cursor. ${join(update.folder.path, 'README.md')} has other clients.\n` +
      clients.claudeDesktop,
  ];
  return `${sections.join('\n\n')}\n`;
}

/** What `generate --check` prints, and whether it fails. */
export function driftReport(update: Update): { text: string; drifted: boolean } {
  const { folder, writes, removals, conflicts, edited, tools } = update;
  const sections = [
    ...section('Missing or out of date:', [...writes.keys()]),
    ...section('No longer generated:', removals),
    ...section('Edited, or not written by Shimwright:', [...conflicts, ...edited]),
  ];
  if (sections.length === 0) return { text: `${folder.path} is up to date.\n`, drifted: false };
  const heading = `${folder.path} differs from what the spec generates.`;
  const text = [heading, ...(tools ? toolChangeSections(tools) : []), ...sections].join('\n\n');
  return { text: `${text}\n`, drifted: true };
}

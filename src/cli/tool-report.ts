import type { Fact, OperationFacts } from '../analysis/facts.ts';
import type { LeftOut } from '../plan/build-plan.ts';
import { Catalogue } from '../runtime/catalogue.ts';
import { listTool, listTools } from '../runtime/listing/listing.ts';
import { estimateTokens } from '../runtime/listing/tokens.ts';
import { type Effect, operationKey, type ToolKind } from '../runtime/plan/operation.ts';
import type { Mode } from '../runtime/plan/plan.ts';
import { counted, printable } from '../runtime/text.ts';
import { LOCAL_CALLER } from '../runtime/tools/tool.ts';
import type { Compiled } from './compile.ts';

interface ReportedTool {
  name: string;
  kind: ToolKind;
  method: string;
  path: string;
  effect: Effect;
  /** An estimate of what listing or describing it costs. */
  tokens: number;
  why: string[];
}

export interface ToolReport {
  name: string;
  mode: Mode;
  /** An estimate of what `tools/list` costs in this mode. */
  tokens: number;
  tools: ReportedTool[];
  leftOut: LeftOut[];
}

const USUAL_EFFECTS: Record<string, Effect> = {
  GET: 'read',
  HEAD: 'read',
  OPTIONS: 'read',
  DELETE: 'delete',
};

function explained(topic: string, fact: Fact<unknown> | undefined): string[] {
  return fact ? [`${topic}: ${fact.evidence} (${fact.basis})`] : [];
}

function reasons(kind: ToolKind, facts: OperationFacts): string[] {
  const { operation, effect, reply, collection, query, singleItem } = facts;
  if (kind === 'aggregate') return ['counts and totals that collection without returning its rows'];
  if (kind === 'batch') return singleItem ? explained('one item a call', singleItem) : ['asked for (config)'];

  const isUsualEffect = effect.value === (USUAL_EFFECTS[operation.method] ?? 'write');
  const isConverted = !['json', 'unknown'].includes(reply.value.format);
  return [
    ...explained(`a ${effect.value}`, isUsualEffect ? undefined : effect),
    ...explained('converted', isConverted ? reply : undefined),
    ...explained('a collection', collection),
    ...(collection ? [`paging: ${collection.pagingEvidence}`] : []),
    ...explained('fetches items', query?.stubs),
  ];
}

export async function toolReport({ plan, tools }: Compiled): Promise<ToolReport> {
  const catalogue = new Catalogue(plan);
  const reported: ReportedTool[] = [];
  for (const tool of tools) {
    const { name, kind, entry } = tool;
    const tokens = estimateTokens(await listTool(tool, catalogue, LOCAL_CALLER));
    const why = reasons(kind, plan.factsOf(entry));
    reported.push({ name, kind, method: entry.method, path: entry.path, effect: entry.effect, tokens, why });
  }
  const { name, mode } = plan.server;
  const tokens = estimateTokens(await listTools(catalogue, LOCAL_CALLER));
  return { name, mode, tokens, tools: reported, leftOut: plan.leftOut };
}

export function formatToolReport({ name, mode, tokens, tools, leftOut }: ToolReport): string {
  const nameWidth = tools.reduce((width, tool) => Math.max(width, tool.name.length), 'Tool'.length);
  const row = (toolName: string, kind: string, cost: string, operation: string) =>
    `${toolName.padEnd(nameWidth)}  ${kind.padEnd(9)}  ${cost.padStart(6)}  ${operation}`;
  const toolLines = tools.flatMap((tool) => [
    row(tool.name, tool.kind, String(tool.tokens), operationKey(tool)),
    ...tool.why.map((reason) => `  - ${reason}`),
  ]);
  const leftOutLines = leftOut.map((operation) => `  ${operationKey(operation)}: ${operation.reason}`);

  const fullCost = tools.reduce((sum, tool) => sum + tool.tokens, 0);
  const comparison = mode === 'discovery' ? `, against ${counted(fullCost, 'token')} in direct mode` : '';
  return [
    row('Tool', 'Kind', 'Tokens', 'Operation'),
    ...toolLines,
    ...(leftOut.length > 0 ? ['', 'No tool:', ...leftOutLines] : []),
    '',
    `${name} has ${counted(tools.length, 'tool')}. In ${mode} mode their list costs about ${counted(tokens, 'token')}${comparison}.`,
  ]
    .map(printable)
    .join('\n');
}

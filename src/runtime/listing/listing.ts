import type { Catalogue, CatalogueTool } from '../catalogue.ts';
import type { Caller } from '../tools/tool.ts';
import type { JsonObject } from '../values.ts';

/** A tool as `tools/list` shows it. */
export interface ListedTool {
  name: string;
  title?: string;
  description: string;
  inputSchema: JsonObject & { type: 'object' };
  outputSchema?: JsonObject & { type: 'object' };
  annotations: JsonObject;
}

/** One tool as direct mode lists it. */
export async function listTool(
  _tool: CatalogueTool,
  _catalogue: Catalogue,
  _caller: Caller,
): Promise<ListedTool> {
  throw new Error('not built yet');
}

/** What `tools/list` gives this caller in the server's mode. */
export async function listTools(_catalogue: Catalogue, _caller: Caller): Promise<ListedTool[]> {
  throw new Error('not built yet');
}

/** Roughly how many tokens a model spends to read `value` as JSON. */
export function estimateTokens(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4);
}

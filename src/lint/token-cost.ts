import type { Catalogue } from '../runtime/catalogue.ts';
import { listTool, listTools } from '../runtime/listing/listing.ts';
import { estimateTokens } from '../runtime/listing/tokens.ts';
import type { Mode } from '../runtime/plan/plan.ts';
import { LOCAL_CALLER } from '../runtime/tools/tool.ts';

/** What an agent spends on tool definitions before it does anything. Every figure is an estimate. */
export interface TokenCost {
  mode: Mode;
  /** The whole catalogue, shims included, and what listing all of it would cost. */
  tools: number;
  all: number;
  /** What the server does list in its mode. */
  listedTools: number;
  listed: number;
}

/** Describing thousands of tools would take longer than all the rest, for a figure that is never paid. */
const SAMPLE_SIZE = 40;

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Steps of the golden ratio spread evenly, and can't fall in with a spec's rhythm of list, create and get. */
function sampleOf<Item>(items: Item[]): Item[] {
  if (items.length <= SAMPLE_SIZE) return items;
  const fractions = Array.from({ length: SAMPLE_SIZE }, (_, step) => (step * GOLDEN_RATIO) % 1);
  const picks = new Set(fractions.map((fraction) => Math.floor(fraction * items.length)));
  return items.filter((_, index) => picks.has(index));
}

/** An estimate should not look exact. */
export function roughly(tokens: number): number {
  return Number(tokens.toPrecision(2));
}

export async function tokenCostOf(catalogue: Catalogue): Promise<TokenCost> {
  const { mode } = catalogue.server;
  const tools = await catalogue.tools(LOCAL_CALLER);
  const listing = await listTools(catalogue, LOCAL_CALLER);
  const listed = estimateTokens(listing);
  const cost = { mode, tools: tools.length, all: listed, listedTools: listing.length, listed };
  if (mode === 'direct' || tools.length === 0) return cost;

  const sample = sampleOf(tools);
  const described = await Promise.all(sample.map((tool) => listTool(tool, catalogue, LOCAL_CALLER)));
  return { ...cost, all: roughly((estimateTokens(described) * tools.length) / sample.length) };
}

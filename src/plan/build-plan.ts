import type { Facts, OperationFacts } from '../analysis/facts.ts';
import type { Config } from '../config/schema.ts';
import { Catalogue } from '../runtime/catalogue.ts';
import { listTools } from '../runtime/listing/listing.ts';
import { estimateTokens } from '../runtime/listing/tokens.ts';
import { type CatalogueEntry, type OperationPlan, operationKey } from '../runtime/plan/operation.ts';
import type { Mode, Plan } from '../runtime/plan/plan.ts';
import type { SchemaSource } from '../runtime/schema/schema.ts';
import { select } from '../runtime/selection.ts';
import { LOCAL_CALLER } from '../runtime/tools/tool.ts';
import { memoize } from '../runtime/values.ts';
import { checkFixedValues } from './fixed-values.ts';
import { planEntry, planOperation, toolKinds } from './operation-plan.ts';
import { checkPinned, planServer } from './server-plan.ts';
import { toolHints } from './spec-extensions.ts';
import { nameTools } from './tool-names.ts';

const MAX_DIRECT_TOOLS = 60;
const MAX_DIRECT_TOKENS = 15_000;

/** What an earlier run of `generate` settled. Only the config and flags override it. */
export interface Remembered {
  name?: string;
  mode?: Mode;
  /** By `operationKey`. */
  toolNames?: Record<string, string>;
}

export interface LeftOut {
  method: string;
  path: string;
  reason: string;
}

/** A plan straight from a spec. Each operation is planned when it is first asked for. */
export interface CompiledPlan extends Plan {
  entries(): CatalogueEntry[];
  operation(entry: CatalogueEntry): OperationPlan;
  schemas(): SchemaSource;
  factsOf(entry: CatalogueEntry): OperationFacts;
  /** Every operation of the spec that has no tool. */
  leftOut: LeftOut[];
}

export async function buildPlan(
  facts: Facts,
  config: Config,
  remembered: Remembered = {},
): Promise<CompiledPlan> {
  const { api } = facts;
  checkFixedValues(config.fixed, facts.operations, api);
  const sources = nameOperations(facts, config, remembered);
  const sourceOf = (entry: CatalogueEntry) => {
    const source = sources.get(entry);
    if (!source) throw new Error(`${entry.name} is not an entry of this plan`);
    return source;
  };

  const enabled = [...sources.keys()].filter((entry) => !sourceOf(entry).hints.disabledBy);
  checkPinned(config.pin, enabled);
  const entries = select(enabled, config);
  const selected = new Set(entries);
  const unselected = [...sources].filter(([entry]) => !selected.has(entry));

  const plan: CompiledPlan = {
    server: planServer(facts, config, entries, config.name ?? remembered.name ?? api.title),
    entries: () => entries,
    operation: memoize((entry: CatalogueEntry) => {
      const { facts: operationFacts, hints } = sourceOf(entry);
      return planOperation(entry, operationFacts, { api, config, hints });
    }),
    schemas: () => api.schemas,
    factsOf: (entry) => sourceOf(entry).facts,
    leftOut: [
      ...api.skipped.map(({ method, path, reason }) => ({ method, path, reason })),
      ...unselected.map(([{ method, path }, { hints }]) => {
        return { method, path, reason: `left out by ${hints.disabledBy ?? 'the selection'}` };
      }),
    ],
  };

  const mode = config.mode ?? remembered.mode ?? 'auto';
  return { ...plan, server: { ...plan.server, mode: mode === 'auto' ? await fittingMode(plan) : mode } };
}

/** Every operation is named, selected or not, so that a selection never changes a name. */
function nameOperations(facts: Facts, config: Config, remembered: Remembered) {
  const requests = facts.operations.map((operationFacts) => {
    const { operation, settings } = operationFacts;
    const hints = toolHints(operation, facts.api);
    return {
      facts: operationFacts,
      hints,
      operation,
      kinds: toolKinds(operationFacts, config),
      configured: settings.name,
      remembered: remembered.toolNames?.[operationKey(operation)],
      suggested: hints.name,
    };
  });
  const names = nameTools(requests);
  return new Map(
    requests.map((request) => {
      const toolNames = names.get(request);
      if (!toolNames) throw new Error(`${operationKey(request.operation)} was not named`);
      return [planEntry(request.facts, toolNames, request.kinds, request.hints), request];
    }),
  );
}

async function fittingMode(directPlan: CompiledPlan): Promise<Mode> {
  const toolCount = directPlan.entries().reduce((count, entry) => count + entry.kinds.length, 0);
  if (toolCount > MAX_DIRECT_TOOLS) return 'discovery';
  const listed = await listTools(new Catalogue(directPlan), LOCAL_CALLER);
  return estimateTokens(listed) > MAX_DIRECT_TOKENS ? 'discovery' : 'direct';
}

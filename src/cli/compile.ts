import { analyse } from '../analysis/analyse.ts';
import type { Facts } from '../analysis/facts.ts';
import { type CompileFlags, loadConfig } from '../config/load-config.ts';
import type { Config } from '../config/schema.ts';
import { loadApi } from '../load/load-api.ts';
import type { Api } from '../model/api.ts';
import { buildPlan, type CompiledPlan, type Remembered } from '../plan/build-plan.ts';
import { type CatalogueTool, toolsOf } from '../runtime/catalogue.ts';

export interface Compiled {
  config: Config;
  api: Api;
  facts: Facts;
  plan: CompiledPlan;
  /** The whole catalogue: every selected operation's own tool and shims. */
  tools: CatalogueTool[];
}

/** Takes a spec through the stages that every command shares. */
export async function compile(
  spec: string,
  flags: CompileFlags = {},
  remembered?: Remembered,
): Promise<Compiled> {
  const config = await loadConfig(flags);
  const api = await loadApi(spec, { ...config, caFile: flags.caFile });
  const facts = analyse(api, config);
  const plan = await buildPlan(facts, config, remembered);
  return { config, api, facts, plan, tools: plan.entries().flatMap(toolsOf) };
}

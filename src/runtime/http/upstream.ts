import type { Environment, Limits, UpstreamOptions } from '../options/run-options.ts';
import type { ServerPlan } from '../plan/plan.ts';
import type { RequestHooks, Upstream } from './types.ts';

export interface UpstreamSetup {
  server: ServerPlan;
  options: Limits & UpstreamOptions;
  env: Environment;
  hooks: RequestHooks;
}

export function createUpstream(_setup: UpstreamSetup): Upstream {
  throw new Error('not built yet');
}

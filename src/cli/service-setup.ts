import type { CompileFlags } from '../config/load-config.ts';
import { type Flags, resolveRunOptions } from '../runtime/options/resolve.ts';
import type { ServiceSetup } from '../runtime/service.ts';
import { compile } from './compile.ts';
import { checkServable } from './diagnostics.ts';

/** What `serve` and `call` run: the spec's plan, with the run options that a generated server would have. */
export async function serviceSetup(spec: string, flags: CompileFlags & Flags): Promise<ServiceSetup> {
  const compiled = await compile(spec, flags);
  checkServable(compiled);
  const { plan } = compiled;
  // The selection flags have already shaped the plan. Only their variables can narrow it further.
  const runFlags = { ...flags, include: undefined, exclude: undefined, 'read-only': undefined };
  return { plan, env: process.env, options: resolveRunOptions(runFlags, process.env, plan.server.name) };
}

import * as z from 'zod';
import { checkOwnArguments } from '../arguments/added.ts';
import { ToolError } from '../errors.ts';
import type { Effect } from '../plan/operation.ts';
import { fittedResult } from '../results/fit.ts';
import type { CallContext, Service } from '../service.ts';
import { clip } from '../text.ts';
import type { Caller, ToolResult } from '../tools/tool.ts';
import { type JsonObject, lazy } from '../values.ts';
import { CALL_TOOLS, DESCRIBE_TOOL, SEARCH_TOOL } from './tools.ts';
import { unknownTool } from './unknown-tool.ts';

const DEFAULT_LIMIT = 8;
const MOST_RESULTS = 50;
const LONGEST_QUERY = 500;

const searchArguments = z.object({
  query: z.string(),
  limit: z.int().min(1).default(DEFAULT_LIMIT),
});
const describeArguments = z.object({ name: z.string(), path: z.string().max(1000).optional() });
const callArguments = z.object({ name: z.string(), args: z.record(z.string(), z.unknown()).default({}) });

const loadSearch = lazy(() => import('./search-tool.ts'));
const loadDescribe = lazy(() => import('./describe-tool.ts'));

/** Answers `tools/call` in discovery mode. Like `Service.callTool`, it gives an agent's mistakes as results. */
export async function callInDiscovery(
  service: Service,
  name: string,
  args: JsonObject,
  context: CallContext,
): Promise<ToolResult> {
  const { caller } = context;
  const startedAt = performance.now();
  let result: ToolResult;
  try {
    if (name === SEARCH_TOOL) result = await search(service, caller, args);
    else if (name === DESCRIBE_TOOL) result = await describe(service, caller, args);
    else {
      const target = await permittedCall(service, caller, name, args);
      return await service.callTool(target.name, target.args, context);
    }
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    result = { texts: [clip(error.message, service.options.maxResultChars)], isError: true };
  }
  // The service logs only what reaches it.
  service.recordCall(name, context, startedAt, result);
  return result;
}

async function search(service: Service, caller: Caller, args: JsonObject): Promise<ToolResult> {
  const { query, limit } = checkOwnArguments(searchArguments, args);
  const { searchTools } = await loadSearch();
  const found = await searchTools(
    service,
    caller,
    query.slice(0, LONGEST_QUERY),
    Math.min(limit, MOST_RESULTS),
  );
  return fittedResult(found, service.options.maxResultChars, { advice: 'Narrow the query.' });
}

async function describe(service: Service, caller: Caller, args: JsonObject): Promise<ToolResult> {
  const { name, path } = checkOwnArguments(describeArguments, args);
  const { describeTool } = await loadDescribe();
  const described = await describeTool(service, caller, name, path);
  return fittedResult(described, service.options.maxResultChars, {
    advice: 'Give a path to see one argument.',
  });
}

/** The call that this one stands for, if the tool that the client approved may make it. */
async function permittedCall(
  service: Service,
  caller: Caller,
  called: string,
  args: JsonObject,
): Promise<{ name: string; args: JsonObject }> {
  const { catalogue } = service;
  const approved = catalogue.effects(caller).find((effect) => CALL_TOOLS[effect] === called);
  const target = approved
    ? checkOwnArguments(callArguments, args, 'Put the arguments of the tool to run under args.')
    : { name: called, args };
  const ownTool = catalogue.extensionTool(target.name, caller);
  const effect = await catalogue.effectOf(target.name, caller);
  if (!effect) throw await unknownTool(service, caller, target.name);

  // A client that bars a call tool must not find an unlisted write open under its own name.
  const isListed = ownTool !== undefined || catalogue.server.pinned?.includes(called);
  if (approved ? effect === approved : isListed || effect === 'read') return target;
  throw wrongTool(target.name, effect, ownTool ? target.name : CALL_TOOLS[effect]);
}

function wrongTool(name: string, effect: Effect, rightTool: string): ToolError {
  return new ToolError(`${name} is a ${effect} tool, so nothing was sent. Run it with ${rightTool}.`);
}

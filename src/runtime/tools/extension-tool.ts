import { takeAddedArguments } from '../arguments/check.ts';
import { ToolError } from '../errors.ts';
import type { ExtensionContext, ExtensionTool } from '../extensions.ts';
import type { Limits } from '../options/run-options.ts';
import { fittedResult } from '../results/fit.ts';
import type { JsonObject } from '../values.ts';
import { nearest } from '../words.ts';
import type { ToolResult } from './tool.ts';

/** Runs a tool that the project's owners wrote, with the same checks and budget as a generated one. */
export async function runExtensionTool(
  tool: ExtensionTool,
  args: JsonObject,
  context: ExtensionContext,
  limits: Limits,
): Promise<ToolResult> {
  const { added, rest } = takeAddedArguments(tool.arguments, args);
  const [unknown] = Object.keys(rest);
  if (unknown !== undefined) {
    const suggestion = nearest(unknown, Object.keys(tool.arguments.shape));
    const hint = suggestion ? `The nearest is ${suggestion}.` : 'This tool takes none.';
    throw new ToolError(`Unknown argument ${JSON.stringify(unknown)}. ${hint}`);
  }
  return fittedResult((await tool.run(added, context)) ?? null, limits.maxResultChars);
}

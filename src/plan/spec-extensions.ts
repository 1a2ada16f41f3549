import type { Api, Operation } from '../model/api.ts';
import { valueAt } from '../runtime/values.ts';

/** What a spec's authors say of an operation's tool, through `x-mcp` and `x-speakeasy-mcp`. */
export interface ToolHints {
  /** The extension that leaves the operation out. */
  disabledBy?: string;
  name?: string;
  description?: string;
}

export function toolHints(operation: Operation, api: Api): ToolHints {
  const nearestFirst = [operation.extensions, operation.pathExtensions, api.extensions];
  const flag = (...path: string[]) =>
    nearestFirst.map((extensions) => valueAt(extensions, path)).find((value) => typeof value === 'boolean');
  const text = (key: string) => {
    const value = valueAt(operation.extensions, ['x-speakeasy-mcp', key]);
    return typeof value === 'string' && value !== '' ? value : undefined;
  };

  const hints: ToolHints = { name: text('name'), description: text('description') };
  if (flag('x-mcp') === false) hints.disabledBy = 'x-mcp';
  else if (flag('x-speakeasy-mcp', 'disabled')) hints.disabledBy = 'x-speakeasy-mcp';
  return hints;
}

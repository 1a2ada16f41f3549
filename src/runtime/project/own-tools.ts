import { isDiscoveryTool } from '../discovery/tools.ts';
import { UsageError } from '../errors.ts';
import { type CatalogueEntry, operationKey, toolName } from '../plan/operation.ts';

export const TOOL_NAME = /^[A-Za-z_][\w-]{0,63}$/;

/** Refuses a name of the owners' own that clients would reject, or that would hide another tool. */
export function checkOwnToolNames(names: string[], entries: CatalogueEntry[]): void {
  const refuse = (name: string, problem: string): never => {
    throw new UsageError(`Your own tool ${JSON.stringify(name)} ${problem}`);
  };
  const own = new Set<string>();
  for (const name of names) {
    if (!TOOL_NAME.test(name)) refuse(name, 'needs a name of 1 to 64 letters, digits, _ and -.');
    if (own.has(name)) refuse(name, 'is defined twice.');
    if (isDiscoveryTool(name)) refuse(name, 'has the name of a discovery tool. Rename it.');
    own.add(name);
  }
  for (const entry of entries) {
    const clash = entry.kinds.map((kind) => toolName(entry, kind)).find((name) => own.has(name));
    if (clash === undefined) continue;
    refuse(
      clash,
      `has the name of the tool generated for ${operationKey(entry)}. Rename yours, or give that ` +
        "operation another name in Shimwright's config.",
    );
  }
}

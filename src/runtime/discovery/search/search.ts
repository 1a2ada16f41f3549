import type { Catalogue, CatalogueTool } from '../../catalogue.ts';
import { operationKey, toolName } from '../../plan/operation.ts';
import type { Caller } from '../../tools/tool.ts';
import { memoize } from '../../values.ts';
import { rank } from './rank.ts';
import { parseRequest } from './request.ts';
import { SearchIndex } from './search-index.ts';

const indexOf = memoize(async (catalogue: Catalogue) => {
  return new SearchIndex(await catalogue.entries({ id: 'index', effects: catalogue.server.effects }));
});

/** The caller's tools that best answer `query`, one for each operation. */
export async function searchCatalogue(
  catalogue: Catalogue,
  caller: Caller,
  query: string,
  limit: number,
): Promise<CatalogueTool[]> {
  const index = await indexOf(catalogue);
  const text = query.trim();
  const named = /^[\w-]+$/.test(text) && /[_-]/.test(text) ? await catalogue.tool(text, caller) : undefined;
  const endpoint = text.includes('/') ? text.toLowerCase() : undefined;
  const addressed = index.operations.filter(({ entry }) => {
    return (
      endpoint && (entry.path.toLowerCase() === endpoint || operationKey(entry).toLowerCase() === endpoint)
    );
  });

  const found = new Map(named && [[named.entry, named]]);
  const exact = addressed.map((operation) => ({ operation, kind: operation.entry.kinds[0] ?? 'call' }));
  for (const { operation, kind } of [...exact, ...rank(index, parseRequest(text))]) {
    const { entry } = operation;
    if (found.size >= limit) break;
    if (found.has(entry) || !caller.effects.includes(entry.effect)) continue;
    found.set(entry, { name: toolName(entry, kind), kind, entry });
  }
  return [...found.values()];
}

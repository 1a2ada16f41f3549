import type { Catalogue, CatalogueTool } from '../../catalogue.ts';
import { operationKey, toolName } from '../../plan/operation.ts';
import { type Caller, LOCAL_CALLER } from '../../tools/tool.ts';
import { memoize } from '../../values.ts';
import { detailWords } from './details.ts';
import { rank } from './rank.ts';
import { parseRequest } from './request.ts';
import { SearchIndex } from './search-index.ts';

/** Beyond this, loading every operation would hold up the first search, so only catalogue entries are searched. */
const MOST_READ_IN_FULL = 2000;

/** One index serves every caller, and its results are filtered for each. */
const indexOf = memoize(async (catalogue: Catalogue) => {
  const entries = await catalogue.entries(LOCAL_CALLER);
  if (entries.length > MOST_READ_IN_FULL) return new SearchIndex(entries, []);
  const schemas = await catalogue.schemas();
  const operations = await Promise.all(entries.map((entry) => catalogue.operation(entry)));
  return new SearchIndex(
    entries,
    operations.map((operation) => detailWords(operation, schemas)),
  );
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

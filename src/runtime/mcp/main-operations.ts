import type { CatalogueEntry } from '../plan/operation.ts';

/**
 * The operations that an API is mostly about, first to last. Much hangs below a main thing's path, as
 * `/orders/{id}/lines` does below `/orders`.
 */
export function byProminence(
  entries: CatalogueEntry[],
  isCandidate: (entry: CatalogueEntry) => boolean,
): CatalogueEntry[] {
  const candidates = entries.filter((entry) => !entry.deprecated && isCandidate(entry));
  const below = new Map(candidates.map(({ path }) => [path, 0]));
  for (const { path } of entries) {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const ancestor = path.slice(0, end);
      const count = below.get(ancestor);
      if (count !== undefined) below.set(ancestor, count + 1);
    }
  }
  const prominence = new Map(
    candidates.map((entry) => [entry, (below.get(entry.path) ?? 0) / entry.path.split('/').length ** 2]),
  );
  return candidates.sort((one, other) => (prominence.get(other) ?? 0) - (prominence.get(one) ?? 0));
}

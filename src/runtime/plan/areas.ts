import { clip } from '../text.ts';
import type { CatalogueEntry } from './operation.ts';
import { tellingSegments } from './paths.ts';

const MAX_AREAS = 40;
const MAX_AREA_LENGTH = 40;

/** Tags by how many operations they have; where there are none, the first segment of the path. */
export function mainAreas(entries: CatalogueEntry[]): string[] {
  const sizes = new Map<string, number>();
  for (const { tags, path } of entries) {
    // A tag like `users.message` is a part of the area before its dot.
    const area =
      tags?.[0]?.split(/(?<=\w)\.(?=[a-z])/i, 1)[0] ??
      tellingSegments(path.replace(/\{[^}]*\}|[?#].*/g, ''))[0];
    if (area) sizes.set(area, (sizes.get(area) ?? 0) + 1);
  }
  const largestFirst = [...sizes].sort(([, one], [, other]) => other - one);
  return largestFirst.slice(0, MAX_AREAS).map(([area]) => clip(area, MAX_AREA_LENGTH));
}

import type { OperationPlan } from '../runtime/plan/operation.ts';
import { tellingSegments } from '../runtime/plan/paths.ts';
import { wordsOf } from '../runtime/words.ts';

/** Enough to keep the files few, and few enough that loading one module takes no time. */
const MAX_OPERATIONS_A_MODULE = 200;
const MAX_STEM_LENGTH = 48;

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** Lower-case ASCII, so that it means one file on every file system. */
function fileStem({ tags, path }: OperationPlan): string {
  const area = tags?.[0] ?? tellingSegments(path).find((segment) => !segment.startsWith('{')) ?? '';
  const stem = wordsOf(area).join('-').slice(0, MAX_STEM_LENGTH).replace(/-$/, '') || 'other';
  return WINDOWS_DEVICE.test(stem) ? `${stem}-api` : stem;
}

/** Operations by the name of their module: their first tag, or else the start of their path. */
export function groupByArea(operations: OperationPlan[]): Map<string, OperationPlan[]> {
  const counts = new Map<string, number>();
  const areas = new Map<string, OperationPlan[]>();
  for (const operation of operations) {
    const stem = fileStem(operation);
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    const part = Math.ceil(count / MAX_OPERATIONS_A_MODULE);
    const name = part === 1 ? stem : `${stem}.${part}`;
    areas.getOrInsert(name, []).push(operation);
  }
  return new Map([...areas].sort(([a], [b]) => (a < b ? -1 : 1)));
}

import * as z from 'zod';
import { UsageError } from '../runtime/errors.ts';
import { isUrl } from '../runtime/http/hosts.ts';
import type { Selection } from '../runtime/options/run-options.ts';
import { withoutQuery } from '../runtime/plan/paths.ts';
import { shellWord } from './encode.ts';

const selectionSchema = z.object({
  readOnly: z.boolean(),
  include: z.array(z.string()),
  exclude: z.array(z.string()),
});

export const limitsSchema = selectionSchema.extend({
  /** The arguments that the config fixed, without their values. */
  fixed: z.array(z.string()),
  /** The part of the selection that came from flags, and so is written down nowhere else. */
  flags: selectionSchema,
  /** The overlays by file name, and those among them that a flag named. */
  overlays: z.object({ all: z.array(z.string()), flags: z.array(z.string()) }).optional(),
});

/** What keeps a server from doing all that its API can. A run that forgets one must not lift it. */
export type Limits = z.output<typeof limitsSchema>;

type FixedValues = Record<string, unknown>;

/** The part of a config that narrows a server. */
interface Narrowing extends Partial<Selection> {
  overlay?: string[];
  fixed: FixedValues;
  operations: Record<string, { fixed?: FixedValues }>;
}

function sortedSet(items: string[]): string[] {
  return [...new Set(items)].sort();
}

function selectionOf({ readOnly = false, include = [], exclude = [] }: Partial<Selection>): Selection {
  return { readOnly, include: sortedSet(include), exclude: sortedSet(exclude) };
}

export function limitsOf(config: Narrowing, flags: Partial<Selection> & { overlay?: string[] } = {}): Limits {
  const ofOperations = Object.values(config.operations).map((settings) => settings.fixed ?? {});
  const fixed = sortedSet([config.fixed, ...ofOperations].flatMap(Object.keys));
  const namesOf = (sources: string[] = []) => sources.map(overlayName);
  const overlays = config.overlay?.length
    ? { all: namesOf(config.overlay), flags: namesOf(flags.overlay) }
    : undefined;
  return { ...selectionOf(config), fixed, flags: selectionOf(flags), overlays };
}

/** Without its folder or query, which differ between machines and may be secret. */
function overlayName(source: string): string {
  const path = isUrl(source) || source.startsWith('file:///') ? withoutQuery(source) : source;
  return path.split(/[\\/]/).at(-1) ?? '';
}

/** Any overlay may be what hides an operation. Two of one name need two again. */
export function checkOverlaysKept(earlier: string[], given: string[]): void {
  const forgotten = [...earlier];
  for (const name of given.map(overlayName)) {
    if (forgotten.includes(name)) forgotten.splice(forgotten.indexOf(name), 1);
  }
  if (forgotten.length === 0) return;
  throw new UsageError(
    `Nothing was changed, because the last run had the overlay ${forgotten.join(', ')}, which may hide operations.\n` +
      'Pass that --overlay again, or pass --widen to go on without it.',
  );
}

/** The part of the last run's selection that this run doesn't repeat. A new `include` replaces the old. */
export function forgottenSelection(earlier: Limits, given: Limits): Selection {
  const freed = earlier.fixed.filter((name) => !given.fixed.includes(name));
  if (freed.length > 0) {
    throw new UsageError(
      `Nothing was changed, because the last run's config fixed ${freed.join(', ')} and this one has no config.\n` +
        'Pass that --config again, or pass --widen to let agents choose.',
    );
  }
  return {
    readOnly: earlier.readOnly && !given.readOnly,
    include: given.include.length > 0 ? [] : earlier.include,
    exclude: earlier.exclude.filter((pattern) => !given.exclude.includes(pattern)),
  };
}

/** A selection as the flags that make it. */
export function selectionFlags({ readOnly, include, exclude }: Selection): string {
  return [
    ...(readOnly ? ['--read-only'] : []),
    ...include.map((pattern) => `--include ${shellWord(pattern)}`),
    ...exclude.map((pattern) => `--exclude ${shellWord(pattern)}`),
  ].join(' ');
}

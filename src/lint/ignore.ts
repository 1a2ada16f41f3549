import type { SpecExtensions } from '../model/api.ts';

export const IGNORE_KEY = 'x-shimwright-ignore';

/** What an object's `x-shimwright-ignore` holds, as a list. Entries that are not rule ids are left in. */
export function ignoreList(extensions: SpecExtensions | undefined): unknown[] {
  const value = extensions?.[IGNORE_KEY];
  if (typeof value === 'string') return value.split(/[\s,]+/).filter(Boolean);
  if (value === undefined || value === false) return [];
  return Array.isArray(value) ? value : [value];
}

export function ignores(extensions: SpecExtensions | undefined, ruleId: string): boolean {
  return ignoreList(extensions).some((entry) => entry === ruleId || entry === true);
}

import { counted } from '../runtime/text.ts';

/** The first few of a list, and how many more there are. */
export function someOf(items: string[], most: number, separator = ', '): string {
  const shown = items.slice(0, most);
  if (items.length > most) shown.push(`and ${counted(items.length - most, 'more', 'more')}`);
  return shown.join(separator);
}

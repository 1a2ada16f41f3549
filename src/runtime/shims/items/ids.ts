import { snakeCase } from '../../words.ts';

const SAME_MEANING: Record<string, string[]> = {
  id: ['uuid', 'guid', 'uid'],
  index: ['number'],
  username: ['login'],
};

/** Which of a row's keys holds what an item's parameter takes: `id` for `{ticketId}`, `number` for `{index}`. */
export function idFieldAmong(keys: string[], parameter: string): string | undefined {
  if (keys.includes(parameter)) return parameter;
  const whole = snakeCase(parameter);
  const last = whole.slice(whole.lastIndexOf('_') + 1);
  const spelledAlike = keys.map(snakeCase);
  for (const wanted of [
    whole,
    last,
    ...(Object.hasOwn(SAME_MEANING, last) ? (SAME_MEANING[last] ?? []) : []),
  ]) {
    const index = spelledAlike.indexOf(wanted);
    if (index !== -1) return keys[index];
  }
  // `{id}` and a row's `ticket_id`, when no other key could be meant.
  const [only, ...others] = keys.filter((_, index) => spelledAlike[index]?.endsWith(`_${whole}`));
  return others.length === 0 && only === keys[0] ? only : undefined;
}

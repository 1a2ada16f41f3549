import { ROW_KEY } from '../../plan/collection.ts';
import { snakeCase } from '../../words.ts';

const SAME_MEANING = new Map([
  ['id', ['uuid', 'guid', 'uid']],
  ['index', ['number']],
  ['username', ['login']],
]);

/** Which of a row's keys holds what an item's parameter takes: `id` for `{ticketId}`, `number` for `{index}`. */
export function idFieldAmong(keys: string[], parameter: string): string | undefined {
  if (keys.includes(parameter)) return parameter;
  const whole = snakeCase(parameter);
  const last = whole.slice(whole.lastIndexOf('_') + 1);
  const spelledAlike = keys.map(snakeCase);
  for (const wanted of [whole, last, ...(SAME_MEANING.get(last) ?? [])]) {
    if (spelledAlike.includes(wanted)) return keys[spelledAlike.indexOf(wanted)];
  }
  if (keys.includes(ROW_KEY)) return ROW_KEY;
  // A leading `ticket_id` is the row's own, while an `owner_id` further on is another's.
  return spelledAlike[0]?.endsWith(`_${whole}`) ? keys[0] : undefined;
}

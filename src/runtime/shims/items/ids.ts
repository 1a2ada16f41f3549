import { ROW_KEY } from '../../plan/collection.ts';
import { plainName, snakeCase, wordsOf } from '../../words.ts';

const SAME_MEANING = new Map([
  ['id', ['uuid', 'guid', 'uid']],
  ['index', ['number']],
  ['username', ['login']],
]);

/** Which of a row's keys holds what an item's parameter takes: `id` for `{ticketId}`, `number` for `{index}`. */
export function idFieldAmong(keys: string[], parameter: string): string | undefined {
  if (keys.includes(parameter)) return parameter;
  const words = wordsOf(parameter);
  const [whole, last] = [words.join(''), words.at(-1) ?? ''];
  for (const wanted of [whole, last, ...(SAME_MEANING.get(last) ?? [])]) {
    const key = keys.includes(wanted) ? wanted : keys.find((candidate) => plainName(candidate) === wanted);
    if (key !== undefined) return key;
  }
  if (keys.includes(ROW_KEY)) return ROW_KEY;
  // A leading `ticket_id` is the row's own, while an `owner_id` further on is another's.
  return snakeCase(keys[0] ?? '').endsWith(`_${words.join('_')}`) ? keys[0] : undefined;
}

import type { Operation } from '../../model/api.ts';
import { wordSet } from '../../runtime/words.ts';
import { READ_VERBS } from '../effects/verbs.ts';
import { namesOf } from '../operation-names.ts';
import { isPlural } from '../words.ts';
import type { Envelope } from './envelope.ts';
import { asksForMany, asksForOne, hasPluralPath, isNamedAsList } from './wording.ts';

const isReadVerb = (word: string) => READ_VERBS.has(word.replace(/s$/, ''));

const SINGLE_ACTS = wordSet('download check count generate validate verify is has');

/** Whether a reply is a list where nothing but the operation's name and inputs can say. */
function seemsList(operation: Operation, isPaged: boolean, hasSize: boolean): boolean {
  const { id, summary, endsInParameter } = namesOf(operation);
  // "Blocks images" does something to them.
  const isRead = summary.length < 2 || summary.slice(0, 2).some(isReadVerb);
  if (hasPluralPath(operation) || (isRead && asksForMany(operation))) return true;
  return endsInParameter ? isPaged && hasSize && isPlural(id.at(-1)) : isPaged || hasSize;
}

/** Whether an operation returns a collection though its schema shows none. */
export function isListAnyway(
  operation: Operation,
  envelope: Envelope,
  isPaged: boolean,
  hasSize: boolean,
): boolean {
  const { id, segment, summary, endsInParameter } = namesOf(operation);
  const statuses = operation.responses.map(({ status }) => status);
  const hasNoBody = statuses.some((status) => /^(204|30[1237])$/.test(status)) && !statuses.includes('200');
  if (hasNoBody || (!isPaged && (SINGLE_ACTS.has(id[0] ?? '') || SINGLE_ACTS.has(summary[0] ?? ''))))
    return false;

  const saysList = isNamedAsList(operation);
  if (!isPaged && !hasSize && !saysList && asksForOne(operation)) return false;
  if (envelope.opaque) return saysList || seemsList(operation, isPaged, hasSize);
  // Many specs give the schema of one row where they mean a list of them.
  if (!envelope.isItem && envelope.candidates.filter(({ side }) => !side).length > 1) return false;
  if (hasPluralPath(operation))
    return isPaged || hasSize || saysList || (envelope.isItem && id.includes(segment.at(-1) ?? ''));
  return isPaged && hasSize && (saysList || !endsInParameter) && !envelope.isItem && envelope.keys.length < 8;
}

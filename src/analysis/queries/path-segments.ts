import { withoutQuery } from '../../runtime/plan/paths.ts';
import { memoizeText } from '../../runtime/values.ts';
import { singular } from '../../runtime/words.ts';
import { keyOf } from '../words.ts';

const VERBS =
  /^(get|list|fetch|find|show|view|read|retrieve|search|query|all|info|details?|by|id|ids|index)$/;

/** A path's segments, without a query, a fragment, a trailing slash or a suffix such as `.json`. */
export const segmentsOf = memoizeText((path): readonly string[] => {
  const bare = withoutQuery(path).replace(/\.(json|xml|php|aspx?|do|\{\w*format\w*\})$/i, '');
  return bare.split('/').filter(Boolean);
});

/** The name of the parameter that is the whole of a segment. */
export function parameterIn(segment: string | undefined): string | undefined {
  return segment?.lastIndexOf('{') === 0 && segment.endsWith('}') ? segment.slice(1, -1) : undefined;
}

/** The thing that a segment is about: `ticket` for `tickets`, `getTicket` and `tickets.list`. */
export const nounOf = memoizeText((segment) => {
  const words = keyOf(segment).split('_');
  return words
    .filter((word) => !VERBS.test(word))
    .map(singular)
    .join('_');
});

import type { Operation } from '../model/api.ts';
import { withoutQuery } from '../runtime/plan/paths.ts';
import { memoize } from '../runtime/values.ts';
import { wordsOf } from '../runtime/words.ts';
import { cachedWords } from './words.ts';

/** The words by which a spec names an operation. */
export interface OperationNames {
  /** The operationId without its namespace: `users.messages.list` gives `list`. */
  id: string[];
  /** The last segment of the path that is not a parameter. */
  segment: string[];
  /** The path ends in a parameter, as that of one item does. */
  endsInParameter: boolean;
  /** The first words of the summary, or else of the description. */
  summary: string[];
}

const FORMAT_SUFFIX = /\.(json|xml|csv|php|aspx?|do|cgi|\{\w+\})$/i;

export const namesOf = memoize((operation: Operation): OperationNames => {
  const path = withoutQuery(operation.path).replace(FORMAT_SUFFIX, '');
  const segments = path.split(/[/:]/).filter(Boolean);
  const literal = segments.findLast((segment) => !segment.startsWith('{')) ?? '';
  const id = operation.operationId ?? '';
  const prose = (operation.summary || operation.description || '').slice(0, 80);
  return {
    id: wordsOf(id.slice(Math.max(id.lastIndexOf('.'), id.lastIndexOf('/')) + 1)),
    segment: cachedWords(literal.replace(/\(.*|\{.*?\}/g, '')),
    endsInParameter: segments.at(-1)?.startsWith('{') ?? false,
    summary: prose.toLowerCase().match(/[a-z]+/g) ?? [],
  };
});

import type { Parameter } from '../../model/api.ts';
import { typeOf } from '../../runtime/schema/flatten.ts';
import { memoizeText } from '../../runtime/values.ts';
import { singular } from '../../runtime/words.ts';
import type { Fact, OperationFacts } from '../facts.ts';
import { keyOf } from './inputs.ts';

const ID_NAME = /(^|_)(id|uuid|guid|uid|sid|key|number|no|index|code|slug|sku)$/;
const UNREADABLE_FORMATS = ['image', 'binary', 'stream'];
const VERBS =
  /^(get|list|fetch|find|show|view|read|retrieve|search|query|all|info|details?|by|id|ids|index)$/;

/** A path's segments, without a query, a fragment, a trailing slash or a suffix such as `.json`. */
export const segmentsOf = memoizeText((path): readonly string[] => {
  const bare = path.replace(/[?#].*/, '').replace(/\.(json|xml|php|aspx?|do|\{\w*format\w*\})$/i, '');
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

export function findSingleItem(facts: OperationFacts): Fact<Parameter> | undefined {
  const { operation, collection, effect, reply, auth } = facts;
  if (collection || operation.method === 'HEAD' || operation.method === 'OPTIONS') return undefined;
  if (effect.value === 'read' && UNREADABLE_FORMATS.includes(reply.value.format)) return undefined;

  const candidates = operation.parameters.filter(
    (parameter) => !auth.credentialParameters.includes(parameter),
  );
  const parameter = idInPath(operation.path, candidates) ?? idInQuery(operation.path, candidates);
  return (
    parameter && { value: parameter, basis: 'inference', evidence: `takes one ${parameter.name} at a time` }
  );
}

/** The id in `/tickets/{id}`, `/tickets/{id}:close`, `/tickets({id})` or `/tickets/{id}/close`. */
function idInPath(path: string, parameters: Parameter[]): Parameter | undefined {
  const [beforeLast, last] = [segmentsOf(path).at(-2) ?? '', segmentsOf(path).at(-1) ?? ''];
  const within = (segment: string) =>
    parameters.find((parameter) => parameter.in === 'path' && segment.includes(`{${parameter.name}}`));
  if (last.includes('{')) return within(last);
  const owner = within(beforeLast);
  return owner && ID_NAME.test(keyOf(owner.name)) ? owner : undefined;
}

/** The id in `/getTicket?id=7` or `/ticket?ticketId=7`. */
function idInQuery(path: string, parameters: Parameter[]): Parameter | undefined {
  const isAbout = (noun: string) =>
    segmentsOf(path)
      .slice(-2)
      .some((segment) => nounOf(segment).split('_').includes(noun));
  return parameters.find(({ in: place, name, schema }) => {
    const match =
      place === 'query' && typeOf(schema) !== 'array' && /^(?:(.+)_)?(?:id|uuid|guid)$/.exec(keyOf(name));
    return match && (match[1] === undefined || isAbout(match[1]));
  });
}

import type { Parameter } from '../../model/api.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import type { Fact, OperationFacts } from '../facts.ts';
import { keyOf } from '../words.ts';
import { nounOf, segmentsOf } from './path-segments.ts';

const ID_NAME = /(^|_)(id|uuid|guid|uid|sid|key|number|no|index|code|slug|sku)$/;
const UNREADABLE_FORMATS = ['image', 'binary', 'stream'];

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

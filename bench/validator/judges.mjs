import { argumentName } from '../../src/runtime/plan/request.ts';

export const PRISM = 'Prism';
export const EXPRESS = 'express-openapi-validator';

const isStructured = (value) => typeof value === 'object' && value !== null;

/** Which validator judges a request, decided before it is sent: Prism, unless it can't read that kind. */
export function judgeOf({ path, parameters = [], body }, args) {
  const format = 'body' in args ? body.format : undefined;
  const hasQueryInPath = path.includes('?');
  const hasListInPath = parameters.some(
    (parameter) => parameter.in === 'path' && Array.isArray(args[argumentName(parameter)]),
  );
  const hasNestedForm =
    format === 'form' &&
    Object.entries(args.body).some(([name, field]) => isStructured(field) && !body.encoding?.[name]);
  const isTextJson = format === 'json' && body.mediaType.startsWith('text/');
  const isBeyondPrism =
    hasQueryInPath || hasListInPath || hasNestedForm || isTextJson || format === 'multipart';
  return isBeyondPrism ? EXPRESS : PRISM;
}

import { argumentName } from '../../src/runtime/plan/request.ts';
import { PRISM } from './judges.mjs';

/** Kinds of request that stay with Prism although it misreads them. They only label refusals, each of which still counts as one. */
const BLIND_SPOTS = {
  "Prism can't split two path parameters that touch": ({ path }) => path.includes('}{'),
  "Prism can't route a path value that keeps its slashes": ({ parameters = [] }, args) =>
    parameters.some(
      (parameter) =>
        (parameter.filePath || parameter.forms) && String(args[argumentName(parameter)]).includes('/'),
    ),
  'Prism splits the items of a list at encoded commas': ({ parameters = [] }, args) =>
    parameters.some((parameter) => {
      const value = args[argumentName(parameter)];
      return (
        parameter.in === 'query' &&
        !parameter.explode &&
        Array.isArray(value) &&
        value.some((item) => String(item).includes(','))
      );
    }),
  'Prism reads no XML': ({ body }, args) => body?.format === 'xml' && 'body' in args,
  'Prism splits a form that is declared as a string': ({ body }) =>
    body?.format === 'text' && body.mediaType.includes('form-urlencoded'),
};

export function causeOf({ judge, operation, args, objections }) {
  if (!objections) return 'Shimwright refused the arguments';
  if (judge !== PRISM) return `${judge}: ${objections[0].message}`;
  const blindSpot = Object.keys(BLIND_SPOTS).find((kind) => BLIND_SPOTS[kind](operation, args));
  if (blindSpot) return blindSpot;
  const [{ location, code, message }] = objections;
  return location
    ? `Prism finds that the ${location[0]} breaks \`${code ?? 'its encoding'}\``
    : `Prism: ${message}`;
}

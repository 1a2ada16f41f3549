import { argumentName } from '../../src/runtime/plan/request.ts';

const isStructured = (value) => typeof value === 'object' && value !== null;
const isFile = (value) => isStructured(value) && 'filename' in value;

/** Kinds of request that Prism can't decode, however they are spelled. Each is told from the call alone. */
const BLIND_SPOTS = {
  "Prism can't split two path parameters that touch": ({ path }) => path.includes('}{'),
  "Prism can't route a file path that has slashes": ({ parameters = [] }, args) =>
    parameters.some((parameter) => parameter.filePath && String(args[argumentName(parameter)]).includes('/')),
  'Prism splits a joined list at encoded commas too': ({ parameters = [] }, args) =>
    parameters.some((parameter) => {
      const value = args[argumentName(parameter)];
      return (
        parameter.explode === false &&
        Array.isArray(value) &&
        value.some((item) => String(item).includes(','))
      );
    }),
  "Prism can't route a path that has a query written into it": ({ path }) => path.includes('?'),
  'Prism reads no XML': ({ body }, args) => body?.format === 'xml' && 'body' in args,
  'Prism reads each multipart field as one URL-encoded string': ({ body }, args) =>
    body?.format === 'multipart' && 'body' in args,
  'Prism reads no arrays or objects in a form that states no encoding': ({ body }, args) =>
    body?.format === 'form' &&
    Object.entries(args.body ?? {}).some(
      ([name, field]) => isStructured(field) && !isFile(field) && !body.encoding?.[name],
    ),
  "Prism's proxy forwards no GET with a body": ({ method }, args) => method === 'GET' && 'body' in args,
};

export function blindSpotOf({ operation, args }) {
  return Object.keys(BLIND_SPOTS).find((kind) => BLIND_SPOTS[kind](operation, args));
}

export function causeOf({ objections }) {
  if (!objections) return 'Shimwright refused the arguments';
  const [{ location, code, message }] = objections;
  return location
    ? `Prism finds that the ${location[0]} breaks \`${code ?? 'its encoding'}\``
    : `Prism: ${message}`;
}

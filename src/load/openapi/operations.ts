import type { Api, Operation, Parameter } from '../../model/api.ts';
import { childLocation, type Location } from '../../model/location.ts';
import { HTTP_TOKEN } from '../../runtime/http/header-lines.ts';
import { operationKey } from '../../runtime/plan/operation.ts';
import { isObject, type JsonObject, lazy, valueAt } from '../../runtime/values.ts';
import type { Located } from '../refs/spec-files.ts';
import { textAt } from '../text/spelling.ts';
import { type Context, objectAt, type RawOperation, UnusableOperation } from './context.ts';
import { extensionsOf, flagOf, isExtension, stringOf, stringsOf } from './fields.ts';
import { readRequestBody, readResponses } from './messages.ts';
import { type Declared, declaredIn, readParameter } from './parameters.ts';
import { methodPlaces, PATH_SECTIONS, rootedPath } from './path-items.ts';
import { fitToTemplate } from './path-template.ts';
import { readRequirements } from './security.ts';
import { readServers } from './servers.ts';
import { bodyFromParameters } from './swagger-bodies.ts';

/** What the operations of one path have in common. */
interface PathItem
  extends Pick<Operation, 'path' | 'servers' | 'summary' | 'description' | 'pathExtensions'> {
  parameters(): Map<string, Declared>;
}

export function readOperations(context: Context): Pick<Api, 'operations' | 'skipped'> {
  const operations = new Map<string, Operation>();
  const skipped: Api['skipped'] = [];
  const skip = (method: string, path: string, location: Location, reason: string): void => {
    skipped.push({ method, path, reason, location });
  };

  for (const [path, written] of pathEntries(context)) {
    const layers = layersOf(written, context);
    if (typeof layers === 'string') {
      skip('*', path, written.location, `its operations are unknown, since ${layers}`);
      continue;
    }
    const item = readPathItem(path, layers, context);
    for (const [method, found] of layers.flatMap(operationEntries)) {
      const key = operationKey({ method, path });
      if (context.removed.has(key)) continue;
      try {
        if (operations.has(key)) throw new UnusableOperation('it is declared twice, and the first is used');
        operations.set(key, readOperation(method, found, item, context));
      } catch (error) {
        if (!(error instanceof UnusableOperation)) throw error;
        skip(method, path, found.location, error.message);
      }
    }
  }
  return { operations: [...operations.values()], skipped };
}

function pathEntries(context: Context): [string, Located][] {
  const root: JsonObject = context.root.value;
  return PATH_SECTIONS.flatMap((section) => {
    const paths = objectAt(
      { value: root[section], location: childLocation(context.root.location, section) },
      context,
    );
    if (!paths) return [];
    const written = Object.keys(paths.value).filter((path) => !isExtension(path));
    return written.map((path): [string, Located] => [
      rootedPath(path),
      { value: paths.value[path], location: childLocation(paths.location, path) },
    ]);
  });
}

/** A path item and those that its `$ref` leads to, kept apart since each may be in another file. Or what is wrong. */
function layersOf(written: Located, context: Context): Located<JsonObject>[] | string {
  const layers: Located<JsonObject>[] = [];
  for (let { value, location } = written; isObject(value);) {
    if (layers.some((layer) => layer.value === value)) return 'its $ref leads back to itself';
    layers.push({ value, location });
    if (typeof value.$ref !== 'string') break;
    const target = context.files.resolve(value.$ref, location);
    if ('problem' in target) return target.problem;
    ({ value, location } = target);
  }
  return layers;
}

function readPathItem(path: string, layers: Located<JsonObject>[], context: Context): PathItem {
  const nearest = (key: string) => layers.find(({ value }) => value[key] !== undefined);
  const withServers = nearest('servers');
  return {
    path,
    summary: stringOf(nearest('summary')?.value.summary),
    description: stringOf(nearest('description')?.value.description),
    servers: withServers && readServers(withServers, context),
    pathExtensions: Object.assign({}, ...layers.toReversed().map(({ value }) => extensionsOf(value))),
    parameters: lazy(() => new Map(layers.toReversed().flatMap((layer) => [...declaredIn(layer, context)]))),
  };
}

function operationEntries({ value, location }: Located<JsonObject>): [string, Located][] {
  return methodPlaces(value).map(([method, keys]) => [
    method,
    { value: valueAt(value, keys), location: childLocation(location, ...keys) },
  ]);
}

function readOperation(method: string, written: Located, item: PathItem, context: Context): Operation {
  if (!HTTP_TOKEN.test(method)) throw new UnusableOperation('that is not the name of an HTTP method');
  // The specification has no `$ref` in place of an operation, but specs in many files often do.
  const target = context.files.follow(written);
  if ('problem' in target) throw new UnusableOperation(target.problem);
  if (!isObject(target.value)) throw new UnusableOperation('it is empty, or not an object');
  const raw: RawOperation = target.value;
  const found = { value: raw, location: target.location };

  const declared = [...new Map([...item.parameters(), ...declaredIn(found, context)]).values()];
  const parameters: Parameter[] = [];
  for (const parameter of declared) {
    const { place } = parameter;
    if (place !== 'body' && place !== 'formData') parameters.push(readParameter(parameter, place, context));
  }
  const summary = stringOf(raw.summary);
  const description = stringOf(raw.description);
  return {
    method,
    path: item.path,
    operationId: textAt(raw, 'operationId') || undefined,
    summary: summary ?? (description ? undefined : item.summary),
    description: description ?? (summary ? undefined : item.description),
    tags: stringsOf(raw.tags),
    deprecated: flagOf(raw.deprecated) ?? false,
    parameters: fitToTemplate(item.path, parameters, written.location, context.diagnostics),
    requestBody: readRequestBody(found, context) ?? bodyFromParameters(declared, raw, context),
    responses: readResponses(found, context),
    servers: readServers(found, context) ?? item.servers,
    security: readRequirements(raw.security),
    extensions: extensionsOf(raw),
    pathExtensions: item.pathExtensions,
    location: written.location,
  };
}

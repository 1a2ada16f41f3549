import type { OpenAPIV3_2 } from 'openapi-types';
import type { Server } from '../../model/api.ts';
import { childLocation } from '../../model/location.ts';
import type { Located } from '../refs/spec-files.ts';
import { textAt } from '../text/spelling.ts';
import type { Context } from './context.ts';
import { flagOf, listOf, objectOf, stringOf, stringsOf, type Unchecked } from './fields.ts';

/** The servers that the spec, a path item or an operation names for itself. */
export function readServers(
  holder: Located<{ servers?: unknown; schemes?: unknown }>,
  context: Context,
): Server[] | undefined {
  const { servers, schemes } = holder.value;
  if (servers === undefined) {
    const inherits = holder !== context.root && stringsOf(schemes).length === 0;
    return inherits ? undefined : swaggerServers(stringsOf(schemes), context);
  }
  const read = listOf(servers).flatMap((server, index): Server[] => {
    const raw: Unchecked<OpenAPIV3_2.ServerObject> =
      typeof server === 'string' ? { url: server } : objectOf(server);
    if (typeof raw.url !== 'string') return [];
    const variables = Object.entries(objectOf(raw.variables)).map(([name, value]) => [
      name,
      readVariable(value),
    ]);
    const location = childLocation(holder.location, 'servers', index);
    const description = stringOf(raw.description);
    return [{ url: raw.url.trim(), description, variables: Object.fromEntries(variables), location }];
  });
  return read.length > 0 ? read : undefined;
}

function readVariable(value: unknown): Server['variables'][string] {
  const raw: Unchecked<OpenAPIV3_2.ServerVariableObject> = objectOf(value);
  const choices = stringsOf(raw.enum);
  return { default: textAt(raw, 'default'), ...(choices.length > 0 && { enum: choices }) };
}

function swaggerServers(schemes: string[], context: Context): Server[] | undefined {
  const { value: root, location: top } = context.root;
  const template = hostTemplate(context);
  const host = (template?.host ?? stringOf(root.host))?.trim().replace(/\/+$/, '');
  const basePath = stringOf(root.basePath)?.trim().replace(/^\/*/, '/') ?? '';
  if (!host && !basePath) return undefined;

  const location = childLocation(top, host ? 'host' : 'basePath');
  const server = (origin: string): Server => ({
    url: origin + basePath,
    variables: template?.variables ?? {},
    location,
  });
  if (!host || host.includes('://') || template?.hasScheme) return [server(host ?? '')];
  return schemes.length > 0
    ? schemes.map((scheme) => server(`${scheme.toLowerCase()}://${host}`))
    : [server(`//${host}`)];
}

/** Azure's `x-ms-parameterized-host`, which gives Swagger 2.0 server variables. */
function hostTemplate({ root, files }: Context) {
  const extension = objectOf(objectOf(root.value)['x-ms-parameterized-host']);
  const host = stringOf(extension.hostTemplate);
  if (!host) return undefined;
  const variables = listOf(extension.parameters).map((value) => {
    const found = files.follow({ value, location: root.location });
    const parameter = 'problem' in found ? {} : objectOf(found.value);
    return [String(parameter.name), readVariable(parameter)] as const;
  });
  return {
    host,
    hasScheme: flagOf(extension.useSchemePrefix) === false,
    variables: Object.fromEntries(variables),
  };
}

import type { OpenAPIV2, OpenAPIV3_2 } from 'openapi-types';
import type { OAuthFlow, SecurityRequirement, SecurityScheme } from '../../model/api.ts';
import { childLocation } from '../../model/location.ts';
import { isObject, valueAt } from '../../runtime/values.ts';
import type { Located } from '../refs/spec-files.ts';
import { type Context, objectAt } from './context.ts';
import {
  choiceOf,
  extensionsOf,
  isExtension,
  listOf,
  objectOf,
  stringOf,
  stringsOf,
  type Unchecked,
} from './fields.ts';

type RawScheme = Unchecked<OpenAPIV3_2.SecuritySchemeObject | OpenAPIV2.SecuritySchemeObject>;

const TYPES = ['apiKey', 'http', 'oauth2', 'openIdConnect', 'mutualTLS', 'basic', 'bearer'] as const;
const SWAGGER_FLOWS = new Map([
  ['application', 'clientCredentials'],
  ['accessCode', 'authorizationCode'],
]);

export function readRequirements(value: unknown): SecurityRequirement[] | undefined {
  if (value === undefined || value === null) return undefined;
  return listOf(value).map((requirement) => {
    const schemes = typeof requirement === 'string' ? { [requirement]: [] } : objectOf(requirement);
    // OpenAPI 3.2 also names a scheme by its URI.
    const entries = Object.entries(schemes).map(([name, scopes]) => [
      name.replace(/^.*#\/components\/securitySchemes\//, ''),
      stringsOf(scopes),
    ]);
    return Object.fromEntries(entries);
  });
}

export function readSecuritySchemes(context: Context): Record<string, SecurityScheme> {
  const schemes = new Map<string, SecurityScheme>();
  for (const keys of [['securityDefinitions'], ['components', 'securitySchemes']]) {
    const location = childLocation(context.root.location, ...keys);
    const section = objectAt({ value: valueAt(context.root.value, keys), location }, context);
    if (!section) continue;
    for (const [name, value] of Object.entries(section.value)) {
      const found = objectAt({ value, location: childLocation(section.location, name) }, context);
      if (!found) continue;
      const scheme = readScheme(found);
      if (scheme) schemes.set(name, scheme);
      else
        context.diagnostics.warn(
          found.location,
          `Security scheme "${name}" does not say how its credential is sent.`,
        );
    }
  }
  return Object.fromEntries(schemes);
}

function readScheme({ value: raw, location }: Located<RawScheme>): SecurityScheme | undefined {
  const common = { description: stringOf(raw.description), extensions: extensionsOf(raw), location };
  const type = choiceOf(raw.type, TYPES);
  switch (type) {
    case 'apiKey': {
      const name = stringOf(raw.name);
      const place = choiceOf(raw.in ?? 'header', ['header', 'query', 'cookie']);
      return name && place ? { type, name, in: place, ...common } : undefined;
    }
    case 'basic':
    case 'bearer':
      return { type: 'http', scheme: type, ...common };
    case 'http':
      return { type, scheme: stringOf(raw.scheme)?.toLowerCase() ?? 'bearer', ...common };
    case 'oauth2':
      return { type, flows: readFlows(raw), ...common };
    case 'openIdConnect':
      return { type, openIdConnectUrl: stringOf(raw.openIdConnectUrl), ...common };
    default:
      return type && { type, ...common };
  }
}

function readFlows(raw: RawScheme): Record<string, OAuthFlow> {
  const swaggerFlow = stringOf(raw.flow);
  const flows = swaggerFlow ? { [SWAGGER_FLOWS.get(swaggerFlow) ?? swaggerFlow]: raw } : objectOf(raw.flows);
  const named = Object.entries(flows).filter(([name]) => !isExtension(name));
  return Object.fromEntries(named.map(([name, flow]) => [name, readFlow(flow)]));
}

function readFlow(value: unknown): OAuthFlow {
  const { tokenUrl, refreshUrl, scopes } = objectOf(value);
  return {
    tokenUrl: stringOf(tokenUrl),
    refreshUrl: stringOf(refreshUrl),
    scopes: isObject(scopes) ? Object.keys(scopes) : stringsOf(scopes),
  };
}

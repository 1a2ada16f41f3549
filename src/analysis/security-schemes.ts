import type { SchemeSettings } from '../config/auth.ts';
import type { Api, SecurityScheme } from '../model/api.ts';
import { InputError } from '../model/diagnostic.ts';
import { quotedHint } from '../runtime/nearest.ts';
import type { SecuritySchemePlan } from '../runtime/plan/security.ts';
import { snakeCase, wordsOf } from '../runtime/words.ts';

const SUPPLEMENT = /(^|_)(sudo|t?otp|2fa|mfa|impersonate|impersonation|on_behalf_of|act_as|run_as)(_|$)/;
const PREFIX_IN_PROSE = [
  /\b(Token token=)[<{]/,
  /\b(?:prepend|prefix|preced|start|begin)\w*\b[^.]{0,40}?["'`]([A-Za-z][\w-]*) ?["'`]/i,
  /["'`]([A-Za-z][\w-]*) ?["'`] (?:prefix|followed by)/i,
  /\bAuthorization["'`]?: *["'`]?([A-Za-z][\w-]*(?: [a-z]+=)?) ?(?<=[ =])[<{[$\w]/,
  /\b(Bearer|Token|Api-?[Kk]ey|Key|JWT|OAuth|SSWS) +(?:[<{[$]|YOUR|[xX]{3})/,
  /\b(Bearer)\b/i,
];

/** The word that a description says goes before the value of an Authorization header, with its space. */
export function prefixInProse(header: string, description = ''): string | undefined {
  if (!/authorization$/i.test(header)) return undefined;
  const prose = description.slice(0, 2000).replaceAll('&lt;', '<');
  if (/\b(without|no|not|don't)\b[^.,]{0,30}\b(prefix|bearer)/i.test(prose)) return undefined;
  const words = PREFIX_IN_PROSE.map((pattern) => pattern.exec(prose)?.[1]);
  const word = words.find((found) => found && !/^(authorization|your|the)\b/i.test(found));
  if (!word) return undefined;
  return word.endsWith('=') ? word : `${word.replace(/^bearer$/i, 'Bearer')} `;
}

/** How each scheme is sent: the spec's that can be, corrected and added to by the config. */
export function planSchemes(
  api: Api,
  settings: Record<string, SchemeSettings>,
): Map<string, SecuritySchemePlan> {
  const plans = new Map<string, SecuritySchemePlan>();
  for (const [name, scheme] of Object.entries(api.securitySchemes)) {
    const plan = planOf(name, scheme, api);
    if (plan) plans.set(name, plan);
  }
  for (const [name, own] of Object.entries(settings)) {
    if (plans.has(name) || own.type || own.name) plans.set(name, configured(name, plans.get(name), own));
  }
  return plans;
}

function planOf(name: string, scheme: SecurityScheme, api: Api): SecuritySchemePlan | undefined {
  if (scheme.type === 'mutualTLS') return undefined;
  if (scheme.type === 'oauth2' || scheme.type === 'openIdConnect') return oauthPlan(name, scheme, api);
  if (scheme.type === 'http') {
    const { scheme: word = 'bearer' } = scheme;
    if (word === 'basic' || word === 'bearer') return { type: word };
    // These answer a challenge, so no fixed value would do.
    if (/^(digest|negotiate|ntlm|hoba|mutual|scram-.*)$/.test(word)) return undefined;
    return { type: 'bearer', prefix: `${word.charAt(0).toUpperCase()}${word.slice(1)} ` };
  }
  if (!scheme.name) return undefined;
  // Swagger 2.0 has no bearer scheme, so its authors call an API key that.
  const prefix =
    prefixInProse(scheme.name, scheme.description) ?? prefixInProse(scheme.name, wordsOf(name).join(' '));
  const supplement = [name, scheme.name].some((text) => SUPPLEMENT.test(snakeCase(text)));
  return {
    type: 'apiKey',
    in: scheme.in ?? 'header',
    name: scheme.name,
    ...(prefix && { prefix }),
    ...(supplement && { supplement }),
  };
}

function oauthPlan(name: string, { flows = {} }: SecurityScheme, api: Api): SecuritySchemePlan {
  const flow = flows.clientCredentials ?? Object.values(flows).find(({ tokenUrl }) => tokenUrl);
  const refreshUrl =
    flows.authorizationCode?.refreshUrl ?? flows.authorizationCode?.tokenUrl ?? flow?.refreshUrl;
  // A client asks for the scopes that operations need, which may be fewer than the flow offers.
  const needed = [api, ...api.operations].flatMap(({ security = [] }) => {
    return security.flatMap((requirement) => (Object.hasOwn(requirement, name) && requirement[name]) || []);
  });
  const scopes = flows.clientCredentials ? [...new Set(needed)] : [];
  return {
    type: 'oauth2',
    ...(flow?.tokenUrl && { tokenUrl: flow.tokenUrl }),
    ...(refreshUrl && refreshUrl !== flow?.tokenUrl && { refreshUrl }),
    ...(scopes.length > 0 && { scopes }),
  };
}

/** A scheme with the config's corrections. */
export function configured(
  name: string,
  declared: SecuritySchemePlan | undefined,
  { type, in: place, name: carrier, ...rest }: SchemeSettings,
): SecuritySchemePlan {
  const kind = type ?? (place || carrier ? 'apiKey' : declared?.type);
  const kept = declared?.type === kind ? declared : undefined;
  if (kind === 'basic') return { type: kind };
  if (kind === 'bearer') return { ...kept, type: kind, ...rest };
  if (kind === 'oauth2') return { ...kept, type: kind, ...rest };

  const key = kept?.type === 'apiKey' ? kept : undefined;
  const keyName = carrier ?? key?.name;
  if (!keyName) throw new InputError(`The config's auth.${name} needs the name of its ${place ?? 'header'}.`);
  const isMoved = keyName !== key?.name || (place !== undefined && place !== key.in);
  return { ...(!isMoved && key), type: 'apiKey', in: place ?? key?.in ?? 'header', name: keyName, ...rest };
}

export function unknownScheme(name: string, known: Iterable<string>): InputError {
  const hint = quotedHint(name, known);
  return new InputError(
    `The config names the security scheme "${name}", which the spec lacks.${hint} To define one, give it a type.`,
  );
}

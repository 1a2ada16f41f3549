import type { Api, Operation, Parameter } from '../model/api.ts';
import type { SecuritySchemePlan } from '../runtime/plan/security.ts';
import { shapeOf } from '../runtime/schema/flatten.ts';
import type { Schema } from '../runtime/schema/schema.ts';
import { memoize } from '../runtime/values.ts';
import { wordsOf } from '../runtime/words.ts';

/** A `sure` name is a credential's by itself. A `possible` one needs more: a `token` may as well turn a page. */
type Likelihood = 'sure' | 'possible';

// Names are matched with their words run together. A header may have its vendor's name first.
const SURE_NAME = /^x?(authorization|api(key|secret|password)|(api|auth|access|bearer|oauth|private)token)$/;
const SURE_HEADER = /(api(key|token|secret)|(auth|access)token|subscriptionkey|authorization)$/;
const POSSIBLE_NAME =
  /^x?((app|application|auth|access|secret|client|consumer|developer|license|subscription|session|user)?(key|token|secret)|auth|appid|sessionid|jwt)$/;
const POSSIBLE_HEADER =
  /(?<!csrf|xsrf|page|idempotency|partition)(key|token|secret|password|authentication)$/;
const DESCRIBED_AS_CREDENTIAL =
  /\b(api|app|access|auth|bearer|dev(eloper)?|secret|oauth2?|session)[ _-]?(key|token)|\bauthenticat|\byour \w* ?(key|token|secret)/i;
const DESCRIBED_AS_DATA =
  /\b(pag(e|ing|ination)|cursor|continuation|idempoten\w+|filter\w*|to (be )?(delete|revoke|update|look up|retrieve|check|validate|verify|inspect)d?)\b/i;

export function carries(scheme: SecuritySchemePlan, parameter: Parameter): boolean {
  const [place, name] = scheme.type === 'apiKey' ? [scheme.in, scheme.name] : ['header', 'authorization'];
  if (parameter.in !== place) return false;
  return place === 'header' ? parameter.name.toLowerCase() === name.toLowerCase() : parameter.name === name;
}

function likelihoodOf(name: string, place: string): Likelihood | undefined {
  if (!/key|token|secret|auth|pass|jwt|app|session/i.test(name)) return undefined;
  const joined = wordsOf(name).join('');
  if (SURE_NAME.test(joined) || (place === 'header' && SURE_HEADER.test(joined))) return 'sure';
  return POSSIBLE_NAME.test(joined) || (place === 'header' && POSSIBLE_HEADER.test(joined))
    ? 'possible'
    : undefined;
}

function isFreeText({ type = 'string', enum: choices }: Schema): boolean {
  return !choices && [type].flat().includes('string');
}

/** Tells which parameters are credentials that the spec declares as ordinary ones. */
export function credentialDetector(api: Api): (parameter: Parameter) => boolean {
  const likelihood = memoize((parameter: Parameter) => likelihoodOf(parameter.name, parameter.in));
  const uses = new Map<string, number>();
  for (const { parameters } of api.operations) {
    for (const { name } of parameters.filter(likelihood)) uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const declaresLogin = Object.keys(api.securitySchemes).length > 0;

  return (parameter) => {
    if (!likelihood(parameter) || !isFreeText(parameter.schema)) return false;
    const { name, in: place, description = '' } = parameter;
    const isSure = likelihood(parameter) === 'sure';
    const count = uses.get(name) ?? 0;
    const share = count / api.operations.length;
    const isWidespread = count >= 3 && share >= 0.8;
    if (DESCRIBED_AS_DATA.test(description) && !(isSure && (isWidespread || place === 'header')))
      return false;

    const seemsCredential = isSure || DESCRIBED_AS_CREDENTIAL.test(description);
    // A key in a path, or in the query of a few operations that have a login, is what they manage.
    if (place === 'path') return seemsCredential && isWidespread;
    if (place === 'query' && declaresLogin && share < 0.1) return false;
    return seemsCredential || (isWidespread && parameter.required === true);
  };
}

function bodyFields({ requestBody }: Operation, api: Api): Record<string, Schema> {
  const schema = requestBody?.contents[0]?.schema;
  return (schema && shapeOf(schema, api.schemas).properties) ?? {};
}

/** An API with no security scheme may want its key in every body. */
const keyInEveryBody = memoize((api: Api): string | undefined => {
  if (Object.keys(api.securitySchemes).length > 0) return undefined;
  const bodies = api.operations.filter(({ requestBody }) => requestBody).map((own) => bodyFields(own, api));
  const candidates = bodies.slice(0, 3).flatMap((fields) => Object.entries(fields));
  const found = candidates.find(([name, field]) => {
    const likelihood = likelihoodOf(name, 'body');
    if (!likelihood || !isFreeText(field) || DESCRIBED_AS_DATA.test(field.description ?? '')) return false;
    const count = bodies.filter((fields) => Object.hasOwn(fields, name)).length;
    const isEverywhere = count >= bodies.length * 0.9 && count > api.operations.length / 2;
    return isEverywhere && (likelihood === 'sure' || DESCRIBED_AS_CREDENTIAL.test(field.description ?? ''));
  });
  return found?.[0];
});

/** The top-level field of an operation's body that carries the API's key. */
export function credentialField(operation: Operation, api: Api): string | undefined {
  const name = keyInEveryBody(api);
  return name !== undefined && Object.hasOwn(bodyFields(operation, api), name) ? name : undefined;
}

import type { Api, Parameter } from '../model/api.ts';
import type { SecuritySchemePlan } from '../runtime/plan/security.ts';
import { wordsOf } from '../runtime/words.ts';

/** Names that are a credential wherever they appear, with their words run together. */
const CREDENTIAL_NAME =
  /^x?(authorization|authentication|(api|auth|access|bearer|oauth|private|security)token|(api|auth|app|application|subscription|developer|consumer|license)key|(api|app|client|consumer)secret|apipassword)$/;
/** A header may have its vendor's name first, as in `X-Shop-Access-Token`. */
const CREDENTIAL_HEADER = /(api(key|token|secret)|(auth|access|session)token|subscriptionkey|authorization)$/;
/** Names that are a credential only when the description says so: a `token` may as well turn a page. */
const AMBIGUOUS_NAME =
  /^x?(key|token|secret|auth|appid|accesskey|secretkey|userkey|session(id|key|token)?|jwt)$/;
const DESCRIBED_AS_CREDENTIAL =
  /\b(api|access|auth|bearer|developer|secret|oauth2?|session)[ _-]?(key|token)|\bauthenticat|\bauthori[sz]/i;
const DESCRIBED_AS_DATA =
  /\b(pag(e|ing|ination)|cursor|continuation|idempoten\w+|filter\w*|to (be )?(delete|revoke|update|look up|retrieve|check|validate|verify|inspect)d?)\b/i;

export function carries(scheme: SecuritySchemePlan, parameter: Parameter): boolean {
  const [place, name] = scheme.type === 'apiKey' ? [scheme.in, scheme.name] : ['header', 'authorization'];
  if (parameter.in !== place) return false;
  return place === 'header' ? parameter.name.toLowerCase() === name.toLowerCase() : parameter.name === name;
}

/** Tells which parameters are credentials that the spec declares as ordinary ones. */
export function credentialDetector(api: Api): (parameter: Parameter) => boolean {
  const kinds = new Map<string, 'credential' | 'ambiguous' | undefined>();
  const kindOf = (parameter: Parameter) => {
    const key = `${parameter.in} ${parameter.name}`;
    if (!kinds.has(key)) kinds.set(key, kindOfName(parameter));
    return kinds.get(key);
  };
  const uses = new Map<string, number>();
  for (const { parameters } of api.operations) {
    for (const { name } of parameters.filter(kindOf)) uses.set(name, (uses.get(name) ?? 0) + 1);
  }

  return (parameter) => {
    const kind = kindOf(parameter);
    if (!kind) return false;
    const { name, description = '', schema } = parameter;
    if (schema.enum || (schema.type && schema.type !== 'string') || DESCRIBED_AS_DATA.test(description)) {
      return false;
    }
    const count = uses.get(name) ?? 0;
    const isEverywhere = count >= 3 && count >= api.operations.length * 0.9;
    const isCredential = kind === 'credential' || DESCRIBED_AS_CREDENTIAL.test(description);
    // In a path, a key is usually the thing that the operation manages.
    if (parameter.in === 'path') return isCredential && isEverywhere;
    return (
      isCredential ||
      (parameter.in === 'header' && name.toLowerCase() !== 'key') ||
      (isEverywhere && !description)
    );
  };
}

function kindOfName({ name, in: place }: Parameter): 'credential' | 'ambiguous' | undefined {
  if (place === 'querystring') return undefined;
  const joined = wordsOf(name).join('');
  if (CREDENTIAL_NAME.test(joined) || (place === 'header' && CREDENTIAL_HEADER.test(joined)))
    return 'credential';
  return AMBIGUOUS_NAME.test(joined) ? 'ambiguous' : undefined;
}

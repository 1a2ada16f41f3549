import type { Config } from '../config/schema.ts';
import type { Api, Operation, Parameter, SecurityRequirement } from '../model/api.ts';
import type { SecurityPlan, SecuritySchemePlan } from '../runtime/plan/security.ts';

import { carries, credentialDetector, credentialField } from './credential-parameters.ts';
import type { AuthFacts, OperationAuth } from './facts.ts';
import { configured, planSchemes, prefixInProse, unknownScheme } from './security-schemes.ts';

type Schemes = Map<string, SecuritySchemePlan>;

export function analyseAuth(
  api: Api,
  config: Config,
): { auth: AuthFacts; authOf(operation: Operation): OperationAuth } {
  const declared = planSchemes(api, {});
  const schemes = planSchemes(api, config.auth);
  // A scheme that only the config knows of is sent with every request.
  const defined = [...schemes.keys()].filter((name) => !declared.has(name));
  const carriers = findCarriers(api, config, schemes, declared);
  const fieldScheme = addFieldScheme(api, schemes);
  for (const [name, settings] of Object.entries(config.auth)) {
    if (!schemes.has(name)) throw unknownScheme(name, schemes.keys());
    schemes.set(name, configured(name, schemes.get(name), settings));
  }

  const requirements = [api, ...api.operations].flatMap(({ security = [] }) => security);
  const applied = new Set(requirements.flatMap((requirement) => Object.keys(requirement)));
  const neverApplied = [...declared.keys()].filter((name) => !applied.has(name));

  function planSecurity(stated: SecurityRequirement[] | undefined): SecurityPlan {
    if (stated?.length === 0 && applied.size > 0) return [defined];
    const listed = (stated ?? []).map((requirement) =>
      Object.keys(requirement).filter((name) => schemes.has(name)),
    );
    const spare = neverApplied.map((name) => [name]);
    // Nothing says whether unapplied schemes are alternatives or a set, so all that have a value are sent.
    if (applied.size === 0 && spare.length > 1) spare.push(neverApplied);
    return including([...listed, ...spare], defined);
  }

  const security = planSecurity(api.security);
  const securityKey = JSON.stringify(security);

  function authOf(operation: Operation): OperationAuth {
    const credentialParameters = operation.parameters.filter((parameter) => carriers.has(parameter));
    const undeclared = credentialParameters.filter((parameter) =>
      carriers.get(parameter)?.every((name) => !declared.has(name)),
    );
    const inBody = credentialField(operation, api) === undefined ? [] : fieldScheme;
    const hasOwn = operation.security || credentialParameters.length + inBody.length > 0;
    if (!hasOwn) return { credentialParameters, undeclared };

    let own = operation.security?.length === 0 ? [defined] : planSecurity(operation.security ?? api.security);
    own = including(own, inBody);
    for (const names of credentialParameters.map((parameter) => carriers.get(parameter) ?? [])) {
      const isCovered = own.some((alternative) => alternative.some((name) => names.includes(name)));
      if (!isCovered) own = including(own, names);
    }
    return {
      ...(JSON.stringify(own) !== securityKey && { security: own }),
      credentialParameters,
      undeclared,
    };
  }

  return { auth: { schemes: Object.fromEntries(schemes), security, neverApplied }, authOf };
}

function including(security: SecurityPlan, names: string[]): SecurityPlan {
  if (names.length === 0) return security;
  return (security.length > 0 ? security : [[]]).map((alternative) => [
    ...new Set([...alternative, ...names]),
  ]);
}

/** The parameters that carry a credential, with the schemes that fill each. Missing schemes are added. */
function findCarriers(
  api: Api,
  config: Config,
  schemes: Schemes,
  declared: Schemes,
): Map<Parameter, string[]> {
  const isCredential = credentialDetector(api);
  const fixed = [config, ...Object.values(config.operations)].flatMap((own) => Object.keys(own.fixed ?? {}));
  const known = [...declared, ...schemes];
  const carriers = new Map<Parameter, string[]>();

  for (const parameter of new Set(api.operations.flatMap((operation) => operation.parameters))) {
    if (fixed.includes(parameter.name)) continue;
    const names = known.filter(([, scheme]) => carries(scheme, parameter)).map(([name]) => name);
    if (names.length === 0 && parameter.in !== 'querystring' && isCredential(parameter)) {
      const name = unusedName(parameter.name, schemes);
      const prefix = prefixInProse(parameter.name, parameter.description);
      const scheme = {
        type: 'apiKey' as const,
        in: parameter.in,
        name: parameter.name,
        ...(prefix && { prefix }),
        ...(!parameter.required && declared.size > 0 && { supplement: true }),
      };
      schemes.set(name, scheme);
      known.push([name, scheme]);
      names.push(name);
    }
    if (names.length > 0) carriers.set(parameter, [...new Set(names)]);
  }
  return carriers;
}

/** Adds a scheme for a key that goes in bodies, if the API has one, and gives its name. */
function addFieldScheme(api: Api, schemes: Schemes): string[] {
  const field = api.operations.map((operation) => credentialField(operation, api)).find(Boolean);
  if (field === undefined) return [];
  const name = unusedName(field, schemes);
  schemes.set(name, { type: 'apiKey', in: 'body', name: field });
  return [name];
}

/** Underscores at the end don't change a scheme's variable, so one key serves a header and a query alike. */
function unusedName(wanted: string, schemes: Schemes): string {
  return schemes.has(wanted) ? unusedName(`${wanted}_`, schemes) : wanted;
}

import type { OperationFacts } from '../analysis/facts.ts';
import type { Api } from '../model/api.ts';
import { InputError } from '../model/diagnostic.ts';
import { operationKey } from '../runtime/plan/operation.ts';
import type { BodyPlan } from '../runtime/plan/request.ts';
import { shapeOf } from '../runtime/schema/flatten.ts';
import type { JsonObject } from '../runtime/values.ts';
import { nearest } from '../runtime/words.ts';
import { respell } from './parameters.ts';

const BODY_PREFIX = 'body.';

function bodyKeys(body: BodyPlan | undefined, api: Api): string[] {
  if (!body) return [];
  return Object.keys(shapeOf(body.schema, api.schemas).properties ?? {}).map((name) => BODY_PREFIX + name);
}

function fixableKeys({ operation, auth, body }: OperationFacts, api: Api): string[] {
  const parameters = operation.parameters.filter(
    (parameter) => !auth.credentialParameters.includes(parameter),
  );
  return [...parameters.flatMap(({ name }) => [name, respell(name)]), ...bodyKeys(body, api)];
}

function checkKeys(fixed: JsonObject, operations: OperationFacts[], api: Api, owner: string): void {
  if (Object.keys(fixed).length === 0) return;
  const valid = new Set(operations.flatMap((facts) => fixableKeys(facts, api)));
  for (const [key, value] of Object.entries(fixed)) {
    if (value === null) throw new InputError(`The config fixes "${key}" to nothing. Give it a value.`);
    if (valid.has(key)) continue;
    const suggestion = nearest(key, valid);
    const hint = suggestion ? ` The nearest is "${suggestion}".` : '';
    throw new InputError(`The config fixes "${key}", which is not an argument of ${owner}.${hint}`);
  }
}

/** A fixed value often confines a server to one tenant, so a key that fixes nothing is an error. */
export function checkFixedValues(everywhere: JsonObject, operations: OperationFacts[], api: Api): void {
  checkKeys(everywhere, operations, api, 'any operation');
  for (const facts of operations) {
    if (facts.settings.fixed) checkKeys(facts.settings.fixed, [facts], api, operationKey(facts.operation));
  }
}

export function withFixedProperties(
  body: BodyPlan | undefined,
  fixed: JsonObject,
  api: Api,
): BodyPlan | undefined {
  if (!body || !Object.keys(fixed).some((key) => key.startsWith(BODY_PREFIX))) return body;
  const keys = bodyKeys(body, api).filter((key) => Object.hasOwn(fixed, key));
  if (keys.length === 0) return body;
  return {
    ...body,
    fixed: Object.fromEntries(keys.map((key) => [key.slice(BODY_PREFIX.length), fixed[key]])),
  };
}

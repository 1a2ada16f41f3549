import type { OperationFacts } from '../analysis/facts.ts';
import type { Api } from '../model/api.ts';
import { InputError } from '../model/diagnostic.ts';
import { declaredFields, looseName, recordsOf } from '../runtime/arguments/fixed.ts';
import { quotedHint } from '../runtime/nearest.ts';
import { operationKey } from '../runtime/plan/operation.ts';
import type { BodyPlan } from '../runtime/plan/request.ts';
import type { Schema } from '../runtime/schema/schema.ts';
import { type JsonObject, valueAt } from '../runtime/values.ts';
import { respell } from './parameters.ts';

const BODY_PREFIX = 'body.';

function bodyKeys(body: BodyPlan | undefined, api: Api): string[] {
  return body ? declaredFields(body, api.schemas).map((name) => BODY_PREFIX + name) : [];
}

/** Whether the body is an object, or a list of objects, of which the spec names no field. */
function isFreeForm(body: BodyPlan, api: Api): boolean {
  if (body.format === 'text' || body.mediaType.includes('json-patch')) return false;
  const records = recordsOf(body, api.schemas);
  const takesAnything = ({ properties = {}, additionalProperties = true }: Schema) =>
    Object.keys(properties).length === 0 &&
    additionalProperties !== false &&
    !valueAt(additionalProperties, ['type']);
  return records.length > 0 && records.every(takesAnything);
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
  const takesAnyField = operations.every(({ body }) => body && isFreeForm(body, api));
  for (const [key, value] of Object.entries(fixed)) {
    if (value === null) throw new InputError(`The config fixes "${key}" to nothing. Give it a value.`);
    if (valid.has(key) || (takesAnyField && key.startsWith(BODY_PREFIX))) continue;
    const hint = quotedHint(key, valid);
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
  const keys = Object.keys(fixed).filter((key) => key.startsWith(BODY_PREFIX));
  if (!body || keys.length === 0) return body;
  const declared = declaredFields(body, api.schemas);
  const plan = { ...body };
  for (const key of keys) {
    const name = key.slice(BODY_PREFIX.length);
    const field = declared.includes(name) ? name : declared.find((own) => looseName(own) === looseName(name));
    const role = field !== undefined || isFreeForm(body, api) ? 'fixed' : 'guarded';
    plan[role] = { ...plan[role], [field ?? name]: fixed[key] };
  }
  return plan;
}

import type { Parameter } from '../../model/api.ts';
import { InputError } from '../../model/diagnostic.ts';
import { pagingInputs } from '../../runtime/plan/collection.ts';
import { operationKey } from '../../runtime/plan/operation.ts';
import { inputLabel } from '../../runtime/plan/query.ts';
import type { InputRef } from '../../runtime/plan/request.ts';
import { shapeOf, typeOf } from '../../runtime/schema/flatten.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import { nearest, snakeCase } from '../../runtime/words.ts';
import { byName } from '../collections/names.ts';
import type { CollectionFacts, InputRole, OperationFacts } from '../facts.ts';
import { roleByName } from './roles.ts';

/** A parameter or body property of a collection. */
export interface Input {
  ref: InputRef;
  /** As on the wire. */
  name: string;
  /** The name in snake case, for comparing. */
  key: string;
  role: InputRole;
  schema: Schema;
  isArray: boolean;
  /** Its enum, or that of its elements. */
  choices: unknown[] | undefined;
  description: string;
  required: boolean;
}

/** A name in snake case. */
export const keyOf = byName(snakeCase);

export function refOf(parameter: Parameter): InputRef {
  return { in: parameter.in, name: parameter.name };
}

export function inputsOf(facts: OperationFacts, collection: CollectionFacts, schemas: SchemaSource): Input[] {
  const pagingLabels = pagingInputs(collection.value.paging).map(inputLabel);

  const parameters = facts.operation.parameters.map((parameter) => {
    const input = describe(refOf(parameter), parameter.name, parameter, schemas);
    if (collection.pagingParameters.includes(parameter)) input.role = 'paging';
    else if (facts.auth.credentialParameters.includes(parameter)) input.role = 'credential';
    else if (parameter.in === 'path') input.role = 'scope';
    return input;
  });
  const properties = facts.body ? bodyInputs(facts.body.schema, [], schemas) : [];
  for (const input of properties) {
    const label = inputLabel(input.ref);
    if (pagingLabels.some((taken) => taken === label || taken.startsWith(`${label}.`))) input.role = 'paging';
  }
  return [...parameters, ...properties];
}

/** A body's properties, and those of a filter object in it. */
function bodyInputs(schema: Schema, path: string[], schemas: SchemaSource): Input[] {
  const { properties = {}, required = [] } = shapeOf(schema, schemas);
  return Object.entries(properties).flatMap(([name, property]) => {
    const declared = { schema: property, required: required.includes(name) };
    const input = describe({ in: 'body', path: [...path, name] }, name, declared, schemas);
    const isFilterObject = path.length === 0 && /^(filters?|criteria|where)$/.test(input.key);
    return isFilterObject ? [input, ...bodyInputs(property, [name], schemas)] : [input];
  });
}

function describe(
  ref: InputRef,
  name: string,
  declared: { schema: Schema; description?: string; required?: boolean },
  schemas: SchemaSource,
): Input {
  const schema = shapeOf(declared.schema, schemas);
  const isArray = typeOf(schema) === 'array';
  const input: Input = {
    ref,
    name,
    key: keyOf(name),
    role: 'other',
    schema,
    isArray,
    choices: isArray ? shapeOf(schema.items ?? {}, schemas).enum : schema.enum,
    description: declared.description ?? schema.description ?? '',
    required: declared.required ?? false,
  };
  if (ref.in !== 'header' && ref.in !== 'cookie') input.role = roleByName(input);
  return input;
}

/** The input that the config names under `setting`. */
export function configuredInput(
  label: string,
  setting: string,
  inputs: Input[],
  facts: OperationFacts,
): Input {
  const input = inputs.find(({ ref }) => inputLabel(ref) === label);
  if (input) return input;
  const suggestion = nearest(
    label,
    inputs.map(({ ref }) => inputLabel(ref)),
  );
  const hint = suggestion ? ` The nearest is "${suggestion}".` : '';
  const operation = operationKey(facts.operation);
  throw new InputError(`The config's ${setting} names "${label}", which ${operation} does not take.${hint}`);
}

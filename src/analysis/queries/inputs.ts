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
import { roleOf } from './roles.ts';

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
  /** The schema of the row's or item's field of the same name. */
  field?: Schema;
}

/** How much of a description is searched for what it says of defaults. */
const DESCRIPTION_CHARS = 2000;

/** A name in snake case. */
export const keyOf = byName(snakeCase);

export function refOf(parameter: Parameter): InputRef {
  return { in: parameter.in, name: parameter.name };
}

/** `fieldNamed` gives the schema of a row's or item's field. */
export function inputsOf(
  facts: OperationFacts,
  collection: CollectionFacts,
  fieldNamed: (name: string) => Schema | undefined,
  schemas: SchemaSource,
): Input[] {
  const pagingLabels = pagingInputs(collection.value.paging).map(inputLabel);
  const credentials = facts.auth.credentialParameters.map(({ name }) => name);
  const parameters = facts.operation.parameters.map((parameter) =>
    describe(refOf(parameter), parameter.name, parameter, schemas),
  );
  const inputs = facts.body ? [...parameters, ...bodyInputs(facts.body.schema, [], schemas)] : parameters;

  for (const input of inputs) {
    const label = inputLabel(input.ref);
    input.field = fieldNamed(input.name);
    if (pagingLabels.some((taken) => taken === label || taken.startsWith(`${label}.`))) input.role = 'paging';
    else if (credentials.includes(label)) input.role = 'credential';
    else if (input.ref.in === 'path') input.role = 'scope';
    else if (input.ref.in !== 'header' && input.ref.in !== 'cookie') input.role = roleOf(input);
  }
  return inputs;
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
  const choices = isArray ? shapeOf(schema.items ?? {}, schemas).enum : schema.enum;
  return {
    ref,
    name,
    key: keyOf(name),
    role: 'other',
    schema,
    isArray,
    choices: choices?.length ? choices : undefined,
    description: (declared.description ?? schema.description ?? '').slice(0, DESCRIPTION_CHARS),
    required: declared.required ?? false,
  };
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

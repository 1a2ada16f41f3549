import type { Parameter } from '../../model/api.ts';
import { InputError } from '../../model/diagnostic.ts';
import { quotedHint } from '../../runtime/nearest.ts';
import { pagingInputs } from '../../runtime/plan/collection.ts';
import { inputLabel, inputName } from '../../runtime/plan/inputs.ts';
import { operationKey } from '../../runtime/plan/operation.ts';
import type { InputRef } from '../../runtime/plan/request.ts';
import { shapeOf } from '../../runtime/schema/flatten.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import {
  type Input as DeclaredInput,
  inputsOf as declaredInputs,
  propertyInputs,
} from '../collections/inputs.ts';
import type { CollectionFacts, InputRole, OperationFacts } from '../facts.ts';
import { keyOf } from '../words.ts';
import { roleOf } from './roles.ts';

/** A parameter or body property of a collection, with what queries need to know of it. */
export interface Input extends Omit<DeclaredInput, 'name'> {
  /** As on the wire. */
  name: string;
  /** The name in snake case, for comparing. */
  key: string;
  role: InputRole;
  isArray: boolean;
  /** Its enum, or that of its elements. */
  choices: unknown[] | undefined;
  /** The schema of the row's or item's field of the same name. */
  field?: Schema;
}

/** How much of a description is searched for what it says of defaults. */
const DESCRIPTION_CHARS = 2000;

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
  const inputs = declaredInputs(facts.operation, facts.body, schemas)
    .flatMap((input) => [input, ...filterProperties(input, schemas)])
    .map((input) => describe(input, schemas));

  for (const input of inputs) {
    const { label, ref } = input;
    const field = fieldNamed(input.name);
    input.field = field && shapeOf(field, schemas);
    if (pagingLabels.some((taken) => taken === label || taken.startsWith(`${label}.`))) input.role = 'paging';
    else if (credentials.includes(label)) input.role = 'credential';
    else if (ref.in === 'path') input.role = 'scope';
    else if (ref.in !== 'header' && ref.in !== 'cookie') input.role = roleOf(input);
  }
  return inputs;
}

/** What a body's filter object holds. */
function filterProperties({ ref, name, schema }: DeclaredInput, schemas: SchemaSource): DeclaredInput[] {
  const isFilterObject = ref.in === 'body' && /^(filters?|criteria|where)$/.test(name);
  return isFilterObject ? propertyInputs(schema, ref.path, schemas) : [];
}

function describe(
  { ref, label, schema, description, required }: DeclaredInput,
  schemas: SchemaSource,
): Input {
  const name = inputName(ref);
  const isArray = typeOf(schema) === 'array';
  const choices = isArray ? shapeOf(schema.items ?? {}, schemas).enum : schema.enum;
  return {
    ref,
    label,
    name,
    key: keyOf(name),
    role: 'other',
    schema,
    isArray,
    choices: choices?.length ? choices : undefined,
    description: description.slice(0, DESCRIPTION_CHARS),
    required,
  };
}

/** The input that the config names under `setting`. */
export function configuredInput(
  label: string,
  setting: string,
  inputs: Input[],
  facts: OperationFacts,
): Input {
  const input = inputs.find((other) => other.label === label);
  if (input) return input;
  const hint = quotedHint(
    label,
    inputs.map((other) => other.label),
  );
  const operation = operationKey(facts.operation);
  throw new InputError(`The config's ${setting} names "${label}", which ${operation} does not take.${hint}`);
}

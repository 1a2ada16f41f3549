import type { Operation, Parameter } from '../../model/api.ts';
import type { BodyPlan, InputRef } from '../../runtime/plan/request.ts';
import { shapeOf, typeOf } from '../../runtime/schema/flatten.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import { anyOf, plainName } from '../../runtime/shims/paging/vocabulary.ts';
import { byName } from './names.ts';

/** A parameter or a body property, seen alike. */
export interface Input {
  ref: InputRef;
  /** As a config names it: `limit` or `body.page.size`. */
  label: string;
  /** Its plain name. */
  name: string;
  schema: Schema;
  description: string;
  required: boolean;
  parameter?: Parameter;
}

export const cachedPlainName = byName(plainName);

const PAGING_GROUP = anyOf(
  'pag(?:e|ing|ination|er|eable)(?:info|options|params|request)? options query cursor',
);

export function inputsOf(operation: Operation, body: BodyPlan | undefined, schemas: SchemaSource): Input[] {
  const inputs = operation.parameters.map((parameter): Input => {
    const schema = shapeOf(parameter.schema, schemas);
    return {
      ref: { in: parameter.in, name: parameter.name },
      label: parameter.name,
      name: cachedPlainName(parameter.name),
      schema,
      description: parameter.description ?? schema.description ?? '',
      required: parameter.required ?? false,
      parameter,
    };
  });
  return body ? [...inputs, ...propertyInputs(body.schema, [], schemas)] : inputs;
}

function propertyInputs(owner: Schema, parents: string[], schemas: SchemaSource): Input[] {
  const { properties = {}, required = [] } = shapeOf(owner, schemas);
  return Object.entries(properties).flatMap(([key, property]) => {
    const schema = shapeOf(property, schemas);
    const path = [...parents, key];
    const name = cachedPlainName(key);
    if (parents.length === 0 && schema.properties && PAGING_GROUP.test(name)) {
      return propertyInputs(schema, path, schemas);
    }
    const isInPage = parents[0]?.startsWith('pag') && /^(size|number|index|token)$/.test(name);
    return {
      ref: { in: 'body', path },
      label: ['body', ...path].join('.'),
      name: isInPage ? `page${name}` : name,
      schema,
      description: schema.description ?? '',
      required: required.includes(key),
    };
  });
}

export function isNumeric({ schema }: Input): boolean {
  const type = typeOf(schema);
  return type === 'integer' || type === 'number';
}

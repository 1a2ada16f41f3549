import type { Operation, Parameter } from '../../model/api.ts';
import type { BodyPlan, InputRef } from '../../runtime/plan/request.ts';
import { shapeOf } from '../../runtime/schema/flatten.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import { memoizeText } from '../../runtime/values.ts';
import { anyOf, plainName } from '../../runtime/words.ts';
import { cachedPlainName } from '../words.ts';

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
  /** The parameter that it is, or is a property of. */
  parameter?: Parameter;
}

const PAGE_GROUP = anyOf('pag(?:e|ing|ination|er|eable)(?:info|options|params|request)?');
const BODY_GROUP = anyOf('options query cursor');

/** A flattened object's prefix says nothing of the role: `parameters.skip` is `skip`. */
const roleName = memoizeText((name) =>
  plainName(name.replace(/^(param\w*|query\w*|request|options?|model|input|args)[.[]/i, '')),
);

export function inputsOf(operation: Operation, body: BodyPlan | undefined, schemas: SchemaSource): Input[] {
  const inputs = operation.parameters.flatMap((parameter) => parameterInputs(parameter, schemas));
  return body ? [...inputs, ...propertyInputs(body.schema, [], schemas)] : inputs;
}

function parameterInputs(parameter: Parameter, schemas: SchemaSource): Input[] {
  const schema = shapeOf(parameter.schema, schemas);
  const name = roleName(parameter.name);
  const isSpread = parameter.in === 'query' && !parameter.mediaType && parameter.explode !== false;
  // Spring's `pageable` and JSON:API's `page[number]` are objects, whose properties go out one by one.
  if (schema.properties && (isSpread || parameter.style === 'deepObject') && PAGE_GROUP.test(name)) {
    return propertyInputs(schema, [parameter.name], schemas).map((input) => {
      const key = input.label.slice(`body.${parameter.name}.`.length);
      const label = parameter.style === 'deepObject' || name === 'page' ? `${parameter.name}[${key}]` : key;
      return { ...input, ref: { in: 'query', name: label }, label, parameter };
    });
  }
  const description = parameter.description ?? schema.description ?? '';
  const ref: InputRef = { in: parameter.in, name: parameter.name };
  return [
    {
      ref,
      label: parameter.name,
      name,
      schema,
      description,
      required: parameter.required ?? false,
      parameter,
    },
  ];
}

export function propertyInputs(owner: Schema, parents: string[], schemas: SchemaSource): Input[] {
  const { properties = {}, required = [] } = shapeOf(owner, schemas);
  const isInPageGroup = PAGE_GROUP.test(cachedPlainName(parents[0] ?? ''));
  return Object.entries(properties).flatMap(([key, property]) => {
    const schema = shapeOf(property, schemas);
    const path = [...parents, key];
    const name = cachedPlainName(key);
    if (parents.length === 0 && schema.properties && (PAGE_GROUP.test(name) || BODY_GROUP.test(name))) {
      return propertyInputs(schema, path, schemas);
    }
    return {
      ref: { in: 'body', path },
      label: ['body', ...path].join('.'),
      name: isInPageGroup && /^(size|number|index|token|after|before)$/.test(name) ? `page${name}` : name,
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

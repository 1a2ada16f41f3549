import { listedValues, statedTypes } from '../../runtime/schema/keywords.ts';
import type { Schema, SchemaType } from '../../runtime/schema/schema.ts';
import { isContainer } from '../../runtime/values.ts';
import { scalarLiteral } from '../encode.ts';
import type { Documentation } from './source.ts';
import { intersection, type Member, type TypeNode, UNKNOWN, union } from './type-nodes.ts';

/** The types of the runtime's that a schema's type may name. */
export const HELPER_TYPES = ['DocumentResult', 'FileArgument', 'Int64', 'JsonObject'] as const;
export type HelperType = (typeof HELPER_TYPES)[number];

/** How a module spells the types that are declared elsewhere. */
export interface TypeScope {
  /** `inherited` is false below a property or an item, where a type may refer to itself. */
  named(schemaName: string, inherited: boolean): string;
  helper(name: HelperType): string;
}

export function documentationOf(schema: Schema): Documentation {
  return { text: schema.description, deprecated: schema.deprecated };
}

function objectType(schema: Schema, scope: TypeScope): TypeNode {
  const required = new Set(schema.required);
  const members = Object.entries(schema.properties ?? {}).map(([name, property]): Member => {
    // One type serves requests and replies, so what only one of them holds is optional.
    const optional = !required.has(name) || Boolean(property.readOnly || property.writeOnly);
    const type = typeOfSchema(property, scope);
    return { name, type, optional, readonly: property.readOnly, documentation: documentationOf(property) };
  });
  const { additionalProperties, patternProperties = {} } = schema;
  const others = Object.values(patternProperties);
  if (additionalProperties) others.push(additionalProperties === true ? {} : additionalProperties);

  // An index signature must admit the types of the named members too.
  if (members.length > 0) return { kind: 'object', members, rest: others.length > 0 ? UNKNOWN : undefined };
  const rest = others.length > 0 ? union(others.map((other) => typeOfSchema(other, scope))) : UNKNOWN;
  return rest === UNKNOWN ? scope.helper('JsonObject') : { kind: 'object', members, rest };
}

function arrayType({ items, prefixItems = [] }: Schema, scope: TypeScope): TypeNode {
  const itemSchemas = items ? [...prefixItems, items] : prefixItems;
  const types = itemSchemas.map((item) => typeOfSchema(item, scope));
  return { kind: 'array', item: types.length > 0 ? union(types) : UNKNOWN };
}

function typeOfKind(type: SchemaType, schema: Schema, scope: TypeScope): TypeNode {
  if (type === 'object') return objectType(schema, scope);
  if (type === 'array') return arrayType(schema, scope);
  if (type === 'integer') return schema.format === 'int64' ? scope.helper('Int64') : 'number';
  if (type === 'string' && schema.format === 'binary') return union([scope.helper('FileArgument'), 'string']);
  return type;
}

/** What a schema's own keywords say, without the schemas that it combines. */
function ownType(schema: Schema, scope: TypeScope): TypeNode {
  const types = statedTypes(schema);
  const values = listedValues(schema);
  if (values?.length && !values.some(isContainer)) {
    const literals = values.map(scalarLiteral);
    return union(types.includes('null') ? [...literals, 'null'] : literals);
  }
  const combines = schema.$ref !== undefined || schema.allOf?.length || schema.anyOf?.length;
  const addsNothing = combines && !schema.properties && !schema.items && !schema.additionalProperties;
  if (types.length === 0 || addsNothing) return UNKNOWN;
  return union(types.map((type) => typeOfKind(type, schema, scope)));
}

/** The type of a schema's values, as a tool takes and gives them. `inherited` is as in `TypeScope`. */
export function typeOfSchema(schema: Schema, scope: TypeScope, inherited = false): TypeNode {
  const { $ref, allOf = [], anyOf = [] } = schema;
  const parts = allOf.map((part) => typeOfSchema(part, scope, inherited));
  if ($ref !== undefined) parts.unshift(scope.named($ref, inherited));
  if (anyOf.length > 0) parts.push(union(anyOf.map((branch) => typeOfSchema(branch, scope, inherited))));
  const own = ownType(schema, scope);
  if (parts.length === 0) return own;
  const type = intersection([...parts, own]);
  return Array.isArray(schema.type) && schema.type.includes('null') ? union([type, 'null']) : type;
}

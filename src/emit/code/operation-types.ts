import { isWorkbook } from '../../runtime/documents/media-types.ts';
import { apiArguments } from '../../runtime/listing/api-arguments.ts';
import { plainText } from '../../runtime/listing/plain-text.ts';
import type { OperationPlan, ToolKind } from '../../runtime/plan/operation.ts';
import { mayBeData } from '../../runtime/plan/reply.ts';
import { argumentName, type ParameterPlan } from '../../runtime/plan/request.ts';
import type { SchemaSource } from '../../runtime/schema/schema.ts';
import { itemSchemaOf } from '../../runtime/shims/items/envelope.ts';
import { type TypeScope, typeOfSchema } from './schema-types.ts';
import { type Member, type TypeNode, UNKNOWN } from './type-nodes.ts';

const MAX_SUMMARY_LENGTH = 200;

function isDocument({ reply }: OperationPlan): boolean {
  return !mayBeData(reply.format) && reply.format !== 'stream';
}

export function summaryOf({ summary, description }: OperationPlan): string {
  return summary ?? plainText(description, MAX_SUMMARY_LENGTH);
}

export function parameterMember(parameter: ParameterPlan, scope: TypeScope): Member {
  const { schema, description = schema.description, deprecated, required } = parameter;
  return {
    name: argumentName(parameter),
    type: typeOfSchema(schema, scope),
    optional: !required,
    documentation: { text: description, deprecated },
  };
}

export function bodyMember(operation: OperationPlan, schemas: SchemaSource, scope: TypeScope): Member[] {
  const { body } = operation;
  if (!body) return [];
  const member = { name: 'body', optional: !body.required, documentation: { text: body.description } };
  if (body.format === 'binary') return [{ ...member, type: scope.helper('FileArgument') }];
  if (!body.fixed && !operation.collection) return [{ ...member, type: typeOfSchema(body.schema, scope) }];

  // The config or the list shim fills in part of it, and the caller gives the rest.
  const { properties, required } = apiArguments(operation, schemas);
  if (!properties?.body) return [];
  return [{ ...member, optional: !required?.includes('body'), type: typeOfSchema(properties.body, scope) }];
}

/** What the operation's own tool gives: for a list, one row of it. */
export function resultType(operation: OperationPlan, scope: TypeScope): TypeNode {
  const isList = operation.kinds.includes('list');
  if (!isList && isDocument(operation)) return scope.helper('DocumentResult');
  const schema = isList ? operation.collection?.rowSchema : operation.reply.schema;
  return schema ? typeOfSchema(schema, scope) : UNKNOWN;
}

/** The item that a list's rows lead to, whose fields the list and aggregate tools also take. */
export function itemType(item: OperationPlan, schemas: SchemaSource, scope: TypeScope): TypeNode {
  const schema = itemSchemaOf(item, schemas);
  return schema ? typeOfSchema(schema, scope) : UNKNOWN;
}

/** The generic type, in the runtime's `project/types.ts`, of one of an operation's tools. */
export function toolTypeName(operation: OperationPlan, kind: ToolKind): string {
  if (kind === 'list') return 'ListTool';
  if (kind === 'aggregate') return 'AggregateTool';
  if (kind === 'batch') return 'BatchTool';
  if (operation.effect !== 'read') return 'CallTool';
  if (isWorkbook(operation.reply.mediaType)) return 'WorkbookTool';
  return isDocument(operation) ? 'DocumentTool' : 'ReadTool';
}

import type { CodeBlockWriter } from 'ts-morph';
import { type OperationPlan, operationKey, toolName } from '../../runtime/plan/operation.ts';
import { isArgument } from '../../runtime/plan/request.ts';
import type { Descriptor } from '../../runtime/project/plan.ts';
import type { SchemaSource } from '../../runtime/schema/schema.ts';
import { Imports } from './imports.ts';
import { literal } from './literal.ts';
import { lowerFirst, NameScope, pascalCase, upperFirst } from './names.ts';
import {
  bodyMember,
  itemType,
  parameterMember,
  resultType,
  summaryOf,
  toolTypeName,
} from './operation-types.ts';
import type { TypeNames } from './schemas-module.ts';
import type { SharedPieces } from './shared-pieces.ts';
import { importTypes, moduleText, writeDocumentation } from './source.ts';
import { type Member, writeDeclaration, writeInterface } from './type-nodes.ts';

export interface ApiContext {
  schemas: SchemaSource;
  typeNames: TypeNames;
  shared: SharedPieces;
  /** By `operationKey`. */
  operations: Map<string, OperationPlan>;
}

interface Module extends ApiContext {
  writer: CodeBlockWriter;
  imports: Imports;
}

/** The types that were written for an operation. `fields` is `result` unless a list's rows lead to items. */
interface OperationTypes {
  args: string;
  result: string;
  fields: string;
}

function writeArguments(operation: OperationPlan, name: string, module: Module): void {
  const { writer, imports, schemas, shared } = module;
  const bases: string[] = [];
  const members: Member[] = [];
  for (const parameter of operation.parameters?.filter(isArgument) ?? []) {
    const piece = shared.byValue.get(parameter);
    if (piece) bases.push(imports.shared(piece.name));
    else members.push(parameterMember(parameter, imports));
  }
  members.push(...bodyMember(operation, schemas, imports));
  writeDocumentation(writer, {
    text: summaryOf(operation) || operationKey(operation),
    deprecated: operation.deprecated,
  });
  writeInterface(writer, name, { kind: 'object', members }, bases);
  writer.newLine();
}

function writeTypes(operation: OperationPlan, stem: string, module: Module): OperationTypes {
  const { writer, imports, schemas, operations } = module;
  const isList = operation.kinds.includes('list');
  const args = `${stem}Arguments`;
  writeArguments(operation, args, module);

  const result = stem + (isList ? 'Row' : 'Result');
  const rowOrReply = resultType(operation, imports);
  writeDocumentation(writer, { text: isList ? 'One row of the list.' : 'What the call returns.' });
  writeDeclaration(writer, result, rowOrReply);
  writer.newLine();

  const item = operations.get(operation.query?.item?.operation ?? '');
  const itemFields = item ? itemType(item, schemas, imports) : rowOrReply;
  if (itemFields === rowOrReply) return { args, result, fields: result };
  const fields = `${stem}Fields`;
  writeDocumentation(writer, {
    text: 'What a query can name. Fields that a row lacks are fetched from its item.',
  });
  writeDeclaration(writer, fields, { kind: 'intersection', parts: [result, itemFields] });
  writer.newLine();
  return { args, result, fields };
}

/** All but what the catalogue holds, with what a caller gives before what comes back. */
function descriptorOf(operation: OperationPlan): Descriptor {
  const { effect, kinds, summary, tags, deprecated, shimStem, ...descriptor } = operation;
  const { name, method, path, description, parameters, ...rest } = descriptor;
  return { name, method, path, description, parameters, ...rest };
}

function writeDescriptor(
  operation: OperationPlan,
  constant: string,
  { writer, imports, shared }: Module,
): void {
  const descriptor = descriptorOf(operation);
  const declaration = literal(descriptor, `export const ${constant}: Descriptor = `, (value) => {
    const piece = shared.byValue.get(value);
    return piece && imports.shared(lowerFirst(piece.name));
  });
  writer.writeLine(`${declaration};`).newLine();
}

function toolMembers(
  operation: OperationPlan,
  { args, result, fields }: OperationTypes,
  imports: Imports,
): Member[] {
  const outputs = {
    call: result,
    batch: result,
    list: fields === result ? result : `${result}, ${fields}`,
    aggregate: fields,
  };
  return operation.kinds.map((kind, index) => ({
    name: toolName(operation, kind),
    type: `${imports.helper(toolTypeName(operation, kind))}<${args}, ${outputs[kind]}>`,
    optional: false,
    documentation: { text: index === 0 ? summaryOf(operation) : undefined, deprecated: operation.deprecated },
  }));
}

/** `operations/<area>.ts`: for each operation its arguments, its result and its descriptor, then all its tools. */
export function operationsModule(operations: OperationPlan[], context: ApiContext): string {
  const imports = new Imports(context.typeNames);
  // A module with a `then` would pass for a promise when imported, and `DocumentResult` is a helper type.
  const scope = new NameScope(['schemas', 'shared', 'then', 'document']);
  return moduleText(
    (writer) => {
      const module = { ...context, writer, imports };
      const members = operations.flatMap((operation) => {
        const constant = scope.claim(lowerFirst(pascalCase(operation.name, 'Call')));
        const types = writeTypes(operation, upperFirst(constant), module);
        writeDescriptor(operation, constant, module);
        return toolMembers(operation, types, imports);
      });
      writeInterface(writer, 'Tools', { kind: 'object', members });
    },
    () => [
      importTypes(['Descriptor'], '../../../vendor/project/plan.ts'),
      ...imports.lines('..', '../../../vendor'),
    ],
  );
}

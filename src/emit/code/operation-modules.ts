import type { CodeBlockWriter } from 'ts-morph';
import { type OperationPlan, operationKey, toolName } from '../../runtime/plan/operation.ts';
import { isArgument } from '../../runtime/plan/request.ts';
import type { SchemaSource } from '../../runtime/schema/schema.ts';
import { lowerFirst, NameScope, pascalCase } from './names.ts';
import { bodyMember, itemType, parameterMember, resultType, summaryOf, toolTypeName } from './operation-types.ts';
import type { TypeScope } from './schema-types.ts';
import type { TypeNames } from './schemas-module.ts';
import type { SharedPiece, SharedPieces } from './shared-pieces.ts';
import { importTypes, moduleText, writeDocumentation } from './source.ts';
import { type Member, UNKNOWN, writeDeclaration, writeInterface } from './type-nodes.ts';
import { writeValue } from './values.ts';

export interface ApiContext {
  schemas: SchemaSource;
  typeNames: TypeNames;
  shared: SharedPieces;
  /** By `operationKey`. */
  operations: Map<string, OperationPlan>;
}

const PLAN_TYPE_FILES: Record<SharedPiece['role'], string> = {
  Parameter: 'request.ts',
  Body: 'request.ts',
  Reply: 'reply.ts',
  Collection: 'collection.ts',
  Query: 'query.ts',
};

/** Spells what a module takes from others, and remembers what it must import. */
class Imports implements TypeScope {
  readonly #typeNames: TypeNames;
  readonly #helpers = new Set<string>();
  #usesSchemas = false;
  #usesShared = false;

  constructor(typeNames: TypeNames) {
    this.#typeNames = typeNames;
  }

  named(schemaName: string): string {
    const name = this.#typeNames.get(schemaName);
    if (name === undefined) return UNKNOWN;
    this.#usesSchemas = true;
    return `schemas.${name}`;
  }

  helper(name: string): string {
    this.#helpers.add(name);
    return name;
  }

  shared(name: string): string {
    this.#usesShared = true;
    return `shared.${name}`;
  }

  /** `api` and `vendor` are the ways to those folders from the module. */
  lines(api: string, vendor: string): (string | undefined)[] {
    return [
      importTypes(this.#helpers, `${vendor}/project/types.ts`),
      this.#usesSchemas ? `import type * as schemas from '${api}/schemas.ts';` : undefined,
      this.#usesShared ? `import * as shared from '${api}/shared.ts';` : undefined,
    ];
  }
}

/** Writes one operation's types and descriptor, and gives its tools' members of the module's `Tools`. */
function writeOperation(
  writer: CodeBlockWriter,
  operation: OperationPlan,
  descriptorName: string,
  imports: Imports,
  { schemas, shared, operations }: ApiContext,
): Member[] {
  const stem = descriptorName.charAt(0).toUpperCase() + descriptorName.slice(1);
  const argumentsName = `${stem}Arguments`;
  const resultName = stem + (operation.kinds.includes('list') ? 'Row' : 'Result');
  const { deprecated } = operation;

  const bases: string[] = [];
  const members: Member[] = [];
  for (const parameter of operation.parameters?.filter(isArgument) ?? []) {
    const piece = shared.byValue.get(parameter);
    if (piece) bases.push(imports.shared(piece.name));
    else members.push(parameterMember(parameter, imports));
  }
  members.push(...bodyMember(operation, schemas, imports));

  const summary = summaryOf(operation);
  writeDocumentation(writer, { text: [summary || operationKey(operation)], deprecated });
  writeInterface(writer, argumentsName, { kind: 'object', members }, bases);
  writer.newLine();
  const result = resultType(operation, imports);
  writeDeclaration(writer, resultName, result);
  writer.newLine();
  const item = operations.get(operation.query?.item?.operation ?? '');
  const fields = item ? itemType(item, schemas, imports) : result;
  const fieldsName = fields === result ? resultName : `${stem}Fields`;
  if (fields !== result) {
    writeDeclaration(writer, fieldsName, { kind: 'intersection', parts: [resultName, fields] });
    writer.newLine();
  }
  writeValue(writer, [`export const ${descriptorName}: OperationPlan = `, operation], ';', (value) => {
    const piece = shared.byValue.get(value);
    return piece && imports.shared(lowerFirst(piece.name));
  });
  writer.newLine();

  return operation.kinds.map((kind, index) => {
    const outputs = { call: [resultName], batch: [resultName], list: [resultName, fieldsName], aggregate: [fieldsName] };
    const typeArguments = [argumentsName, ...new Set(outputs[kind])].join(', ');
    return {
      name: toolName(operation, kind),
      type: `${imports.helper(toolTypeName(operation, kind))}<${typeArguments}>`,
      optional: false,
      documentation: { text: index === 0 ? [summary] : [], deprecated },
    };
  });
}

/** `operations/<area>.ts`: for each operation its arguments, its result and its descriptor. */
export function operationsModule(operations: OperationPlan[], context: ApiContext): string {
  const imports = new Imports(context.typeNames);
  // A module with a `then` would pass for a promise when imported, and `DocumentResult` is a helper type.
  const scope = new NameScope(['schemas', 'shared', 'then', 'document']);
  return moduleText(
    (writer) => {
      const members = operations.flatMap((operation) => {
        const name = scope.claim(lowerFirst(pascalCase(operation.name, 'Call')));
        return writeOperation(writer, operation, name, imports, context);
      });
      writeInterface(writer, 'Tools', { kind: 'object', members });
    },
    () => [
      importTypes(['OperationPlan'], '../../../vendor/plan/operation.ts'),
      ...imports.lines('..', '../../../vendor'),
    ],
  );
}

/** `shared.ts`: the pieces that many operations have in common. */
export function sharedModule({ typeNames, shared }: ApiContext): string {
  const imports = new Imports(typeNames);
  const roles = [...new Set(shared.all.map((piece) => piece.role))];
  const planImports = [...new Set(roles.map((role) => PLAN_TYPE_FILES[role]))].sort().map((file) => {
    const names = roles.filter((role) => PLAN_TYPE_FILES[role] === file).map((role) => `${role}Plan`);
    return importTypes(names, `../../vendor/plan/${file}`);
  });
  return moduleText(
    (writer) => {
      for (const { name, role, value } of shared.all) {
        if (role === 'Parameter' && isArgument(value)) {
          writeInterface(writer, name, { kind: 'object', members: [parameterMember(value, imports)] });
        }
        writeValue(writer, [`export const ${lowerFirst(name)}: ${role}Plan = `, value], ';');
        writer.newLine();
      }
    },
    () => [...planImports, ...imports.lines('.', '../../vendor')],
  );
}

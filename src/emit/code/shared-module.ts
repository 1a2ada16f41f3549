import { isArgument } from '../../runtime/plan/request.ts';
import { Imports } from './imports.ts';
import { literal } from './literal.ts';
import { lowerFirst } from './names.ts';
import { parameterMember } from './operation-types.ts';
import type { TypeNames } from './schemas-module.ts';
import type { SharedPiece, SharedPieces } from './shared-pieces.ts';
import { importTypes, moduleText } from './source.ts';
import { writeInterface } from './type-nodes.ts';

const PLAN_TYPE_FILES: Record<SharedPiece['role'], string> = {
  Parameter: 'request.ts',
  Body: 'request.ts',
  Reply: 'reply.ts',
  Collection: 'collection.ts',
  Query: 'query.ts',
};

/** `shared.ts`: the pieces that many operations have in common. */
export function sharedModule(shared: SharedPieces, typeNames: TypeNames): string {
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
        const head = `export const ${lowerFirst(name)}: ${role}Plan = `;
        writer.writeLine(`${literal(value, head)};`);
        writer.newLine();
      }
    },
    () => [...planImports, ...imports.lines('.', '../../vendor')],
  );
}

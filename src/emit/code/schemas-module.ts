import type { Schema } from '../../runtime/schema/schema.ts';
import { NameScope, pascalCase } from './names.ts';
import { documentationOf, HELPER_TYPES, type TypeScope, typeOfSchema } from './schema-types.ts';
import { importTypes, moduleText, writeDocumentation } from './source.ts';
import { type TypeNode, UNKNOWN, writeDeclaration } from './type-nodes.ts';

/** The name of each named schema's type. */
export type TypeNames = Map<string, string>;

export function typeNamesOf(schemas: Map<string, Schema>): TypeNames {
  const scope = new NameScope([...HELPER_TYPES]);
  const isTypeName = (name: string) => /^[A-Z][A-Za-z\d]*$/.test(name);
  // A name that needs no respelling is claimed first, so that it never gets a number.
  const names = [...schemas.keys()].sort((a, b) => Number(isTypeName(b)) - Number(isTypeName(a)));
  return new Map(
    names.map((name) => [name, scope.claim(isTypeName(name) ? name : pascalCase(name, 'Schema'))]),
  );
}

/** `schemas.ts`: a type for each named schema. */
export function schemasModule(schemas: Map<string, Schema>, typeNames: TypeNames): string {
  const helpers = new Set<string>();
  const types = new Map<string, TypeNode>();
  const inProgress = new Set<string>();

  const scope: TypeScope = {
    helper(name) {
      helpers.add(name);
      return name;
    },
    named(name, inherited) {
      // TypeScript refuses an alias that is, in part, itself: a pet that is a cat that is a pet.
      if (inherited && inProgress.has(name)) return UNKNOWN;
      if (inherited) typeOfNamed(name);
      return typeNames.get(name) ?? UNKNOWN;
    },
  };

  function typeOfNamed(name: string): TypeNode {
    inProgress.add(name);
    const type = types.get(name) ?? typeOfSchema(schemas.get(name) ?? {}, scope, true);
    inProgress.delete(name);
    types.set(name, type);
    return type;
  }

  return moduleText(
    (writer) => {
      for (const [name, schema] of schemas) {
        writeDocumentation(writer, documentationOf(schema));
        writeDeclaration(writer, scope.named(name, false), typeOfNamed(name));
        writer.newLine();
      }
    },
    () => [importTypes(helpers, '../../vendor/project/types.ts')],
  );
}

import { operationKey } from '../../runtime/plan/operation.ts';
import type { ServerPlan } from '../../runtime/plan/plan.ts';
import { schemaSourceOf } from '../../runtime/schema/schema.ts';
import { propertyKey, stringLiteral } from '../encode.ts';
import { jsonArrayLines, jsonObjectLines } from '../json-lines.ts';
import type { WholePlan } from '../whole-plan.ts';
import { literal } from './literal.ts';
import { NameScope, pascalCase } from './names.ts';
import { operationsModule } from './operation-modules.ts';
import { schemasModule, typeNamesOf } from './schemas-module.ts';
import { sharedModule } from './shared-module.ts';
import { findSharedPieces } from './shared-pieces.ts';
import { importTypes, moduleText } from './source.ts';
import { writeInterface } from './type-nodes.ts';

function modulePath(area: string): string {
  return stringLiteral(`./operations/${area}.ts`);
}

function planModule(server: ServerPlan, areas: string[]): string {
  return moduleText(
    (writer) => {
      writer.writeLine(`${literal(server, 'const server: ServerPlan = ')};`);
      writer.newLine().write('export const plan = projectPlan(');
      writer.inlineBlock(() => {
        writer.writeLine('server,');
        writer.writeLine("catalogue: new URL('./catalogue.json', import.meta.url),");
        writer.writeLine("schemas: new URL('./schemas.json', import.meta.url),");
        writer.write('modules: ').inlineBlock(() => {
          for (const area of areas)
            writer.writeLine(`${propertyKey(area)}: () => import(${modulePath(area)}),`);
        });
        writer.write(',');
      });
      writer.write(');');
    },
    () => [
      importTypes(['ServerPlan'], '../../vendor/plan/plan.ts'),
      "import { projectPlan } from '../../vendor/project/plan.ts';",
    ],
  );
}

function indexModule(areas: string[]): string {
  const scope = new NameScope();
  const names = areas.map((area) => scope.claim(`${pascalCase(area, 'Area')}Tools`));
  return moduleText(
    (writer) => {
      writer.writeLine("export type * as schemas from './schemas.ts';").newLine();
      writer.writeLine('/** Every generated tool, as your own tools, prompts and resources call it. */');
      writeInterface(writer, 'Api', { kind: 'object', members: [] }, names);
      writer.newLine();
      writer.write('export const { defineExtensions, defineTool, definePrompt, defineResource } = ');
      writer.write('extensionKit<Api>();');
    },
    () => [
      "import { extensionKit } from '../../vendor/project/typed-extensions.ts';",
      ...areas.map((area, index) => `import type { Tools as ${names[index]} } from ${modulePath(area)};`),
    ],
  );
}

/** The files of `src/api`, by their paths in it. */
export function apiFolder({ server, entries, operations, areas, schemas }: WholePlan): Map<string, string> {
  const context = {
    schemas: schemaSourceOf(Object.fromEntries(schemas)),
    typeNames: typeNamesOf(schemas),
    shared: findSharedPieces(operations),
    operations: new Map(operations.map((operation) => [operationKey(operation), operation])),
  };
  const files = new Map<string, string>();
  const modules = new Map<string, string>();
  for (const [area, members] of areas) {
    files.set(`operations/${area}.ts`, operationsModule(members, context));
    for (const { name } of members) modules.set(name, area);
  }
  if (context.shared.all.length > 0) files.set('shared.ts', sharedModule(context.shared, context.typeNames));
  const catalogue = entries.map((entry) => ({ ...entry, module: modules.get(entry.name) }));
  return files
    .set('index.ts', indexModule([...areas.keys()]))
    .set('plan.ts', planModule(server, [...areas.keys()]))
    .set('schemas.ts', schemasModule(schemas, context.typeNames))
    .set('catalogue.json', `${jsonArrayLines(catalogue)}\n`)
    .set('schemas.json', `${jsonObjectLines(schemas)}\n`);
}

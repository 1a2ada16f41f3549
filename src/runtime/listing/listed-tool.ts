import type { Catalogue, CatalogueTool } from '../catalogue.ts';
import type { ExtensionTool } from '../extensions.ts';
import type { SchemaProfile } from '../plan/plan.ts';
import type { Schema } from '../schema/schema.ts';
import { TOOL_DEFINITIONS } from '../tools/kinds.ts';
import type { Caller } from '../tools/tool.ts';
import { type Detail, inputSchema, outlineOfZod } from './input-schema.ts';
import type { ListedTool } from './listing.ts';
import { annotationsOf, descriptionOf, titleOf, titleOfName } from './presentation.ts';
import { inProfile } from './profiles.ts';

/** Every listed tool is in the model's context on every turn. */
export const LISTED_DETAIL: Detail = { textChars: 500, schemaChars: 5000, descriptionChars: 240 };

function rootSchema(schema: Schema, profile: SchemaProfile): ListedTool['inputSchema'] {
  return { properties: {}, ...inProfile(schema, profile), type: 'object' };
}

export async function toolDescription(
  { entry, kind }: CatalogueTool,
  catalogue: Catalogue,
  caller: Caller,
  textChars: number,
): Promise<string> {
  const operation = await catalogue.operation(entry);
  const itemKey = operation.query?.item?.operation;
  const item = itemKey === undefined ? undefined : await catalogue.operationByKey(itemKey, caller);
  const guidance = TOOL_DEFINITIONS[kind].guidance(operation, { schemas: await catalogue.schemas(), item });
  return descriptionOf(operation, kind, guidance, textChars);
}

export async function listOperationTool(
  tool: CatalogueTool,
  catalogue: Catalogue,
  caller: Caller,
): Promise<ListedTool> {
  const { name, kind, entry } = tool;
  const operation = await catalogue.operation(entry);
  const schemas = await catalogue.schemas();
  const { schemaProfile } = catalogue.server;
  return {
    name,
    title: titleOf(entry, kind),
    description: await toolDescription(tool, catalogue, caller, LISTED_DETAIL.textChars),
    inputSchema: rootSchema(inputSchema(operation, kind, schemas, LISTED_DETAIL).schema, schemaProfile),
    annotations: annotationsOf(entry),
  };
}

export function listExtensionTool(tool: ExtensionTool, profile: SchemaProfile): ListedTool {
  return {
    name: tool.name,
    title: tool.title ?? titleOfName(tool.name),
    description: tool.description,
    inputSchema: rootSchema(outlineOfZod(tool.arguments), profile),
    annotations: annotationsOf(tool),
  };
}

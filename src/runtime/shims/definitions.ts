import type { ToolDefinition } from '../tools/tool.ts';

export const listDefinition: ToolDefinition = { addedArguments: () => ({}), guidance: () => '' };
export const aggregateDefinition: ToolDefinition = listDefinition;
export const batchDefinition: ToolDefinition = listDefinition;

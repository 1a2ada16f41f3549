import type { ToolDefinition } from '../tools/tool.ts';

export const callDefinition: ToolDefinition = { addedArguments: () => ({}), guidance: () => '' };

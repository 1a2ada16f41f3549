import { z } from 'zod';
import type { ToolDefinition } from '../tools/tool.ts';

export const READ_ARGUMENTS = {
  select: z.array(z.string()).optional().describe('Field paths to return'),
  cursor: z.string().optional().describe('A next_cursor'),
};

export const callDefinition: ToolDefinition = {
  addedArguments: ({ effect }) => (effect === 'read' ? READ_ARGUMENTS : {}),
  guidance: () => '',
};

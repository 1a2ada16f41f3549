import type { ToolRunner } from '../tools/tool.ts';

export const runCall: ToolRunner = async () => {
  throw new Error('not built yet');
};

import type { ToolRunner } from '../tools/tool.ts';

export const runBatch: ToolRunner = async () => {
  throw new Error('not built yet');
};

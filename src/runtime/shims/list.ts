import type { ToolRunner } from '../tools/tool.ts';

export const runList: ToolRunner = async () => {
  throw new Error('not built yet');
};

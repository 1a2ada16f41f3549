import type { ToolRunner } from '../tools/tool.ts';

export const runAggregate: ToolRunner = async () => {
  throw new Error('not built yet');
};

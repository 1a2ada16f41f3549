import { counted } from '../../runtime/text.ts';
import { ordersTaking } from '../examples.ts';
import type { Rule } from '../rule.ts';

export const tooManyTools: Rule = {
  id: 'too-many-tools',
  severity: 'warning',
  title: 'The API has too many operations to list',
  why: 'Every listed tool costs tokens on every turn, models choose worse among many, and some clients stop at 128.',
  fix: 'Serve the part that agents need with `include` and `exclude`, or split the API by audience.',
  when: 'More operations become tools than `lint.maxTools` allows, which is 60 by default.',
  shim: {
    tool: 'discovery',
    does: 'finds the tools for a task, so that only a few are listed',
    caveat: 'Finding a tool costs the agent a turn or two.',
  },
  examples: {
    config: `
      lint: {maxTools: 1}`,
    failing: `${ordersTaking()}
          delete:
            responses: {204: {description: Deleted}}`,
    passing: ordersTaking(),
  },
  checkSpec({ facts, operations, settings }) {
    if (operations.length <= settings.maxTools) return [];
    const message = `The API has ${counted(operations.length, 'operation')}, and more than ${settings.maxTools} tools are too many to list.`;
    return [{ message, location: { file: facts.api.source, pointer: '/paths' } }];
  },
};

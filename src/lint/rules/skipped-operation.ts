import type { Rule } from '../rule.ts';

const taking = (name: string) => `
      paths:
        /orders/{id}:
          get:
            parameters: [{$ref: '#/components/parameters/${name}'}]
            responses: {200: {$ref: '#/components/responses/Order'}}`;

export const skippedOperation: Rule = {
  id: 'skipped-operation',
  severity: 'error',
  title: "An operation can't become a tool",
  why: "An agent can't use the operation at all.",
  fix: 'Correct the operation in the spec, or mend it with an overlay if the spec is not yours.',
  when: 'An operation is too broken to call, and is left out. It scores 0 in the categories that cover every operation.',
  examples: { failing: taking('Identifier'), passing: taking('Id') },
  checkSpec({ facts }) {
    return facts.api.skipped.map(({ method, path, reason, location }) => {
      return { message: `Gets no tool: ${reason.replace(/\.$/, '')}.`, method, path, location };
    });
  },
};

import type { Rule } from '../rule.ts';

export const undocumentedErrors: Rule = {
  id: 'undocumented-errors',
  severity: 'info',
  category: 'documentation',
  title: 'An operation documents no errors',
  why: "An agent can't tell a mistake that it should correct from a fault that it should wait out.",
  fix: 'Declare the 4xx replies, with a body that says what was wrong.',
  when: 'An operation takes input, and declares no 4xx or 5xx reply and no `default` beside its successful one.',
  examples: {
    failing: `
      paths:
        /orders/{id}:
          get:
            parameters: [{$ref: '#/components/parameters/Id'}]
            responses:
              200: {$ref: '#/components/responses/Order'}`,
    passing: `
      paths:
        /orders/{id}:
          get:
            parameters: [{$ref: '#/components/parameters/Id'}]
            responses:
              200: {$ref: '#/components/responses/Order'}
              404: {description: No order has this id}`,
  },
  checkOperation({ operation: { parameters, requestBody, responses } }) {
    if (parameters.length === 0 && !requestBody) return undefined;
    // On its own, `default` is the successful reply.
    const isError = (status: string) =>
      /^[45]/.test(status) || (status === 'default' && responses.length > 1);
    return responses.some(({ status }) => isError(status))
      ? undefined
      : { message: 'Declares no error reply.' };
  },
};

import { ordersTaking } from '../examples.ts';
import type { Rule } from '../rule.ts';
import { quotedList } from '../wording.ts';

export const credentialParameter: Rule = {
  id: 'credential-parameter',
  severity: 'warning',
  category: 'access',
  title: 'A credential is a plain parameter',
  why: 'A parameter becomes an argument, so the secret has to pass through the model and into its transcripts.',
  fix: 'Declare it under `securitySchemes`, apply it with `security`, and remove the parameter.',
  when: 'A parameter carries a key or a token, and no security scheme accounts for it.',
  shim: { tool: 'own', does: 'takes the credential from the environment and hides the parameter' },
  examples: {
    failing: ordersTaking('{name: api_key, in: query, required: true, schema: {type: string}}'),
    passing: `
      paths:
        /orders:
          get:
            security: [{key: []}]
            responses: {200: {$ref: '#/components/responses/Orders'}}
      components:
        securitySchemes:
          key: {type: apiKey, in: header, name: X-Api-Key}`,
  },
  checkOperation({ auth }) {
    const names = auth.undeclared.map(({ name }) => name);
    return names.length > 0
      ? { message: `Takes a credential as a parameter: ${quotedList(names)}.` }
      : undefined;
  },
};

import type { Rule } from '../rule.ts';
import { measure } from '../schema-size.ts';

const MOST_LEVELS = 5;
const MOST_FIELDS = 100;
const MOST_PARAMETERS = 30;

export const complexInput: Rule = {
  id: 'complex-input',
  severity: 'warning',
  category: 'payloads',
  title: 'An input is too deep or too wide',
  why: 'A model fills in a large or deeply nested input badly, and pays for its schema on every turn.',
  fix: 'Split the operation by task, flatten its body, and mark what the server sets as `readOnly`.',
  when: `An operation takes more than ${MOST_PARAMETERS} parameters, or a body of more than ${MOST_FIELDS} fields or ${MOST_LEVELS} levels of objects. Read-only fields don't count.`,
  examples: {
    failing: `
      paths:
        /settings:
          put:
            requestBody:
              content:
                application/json:
                  schema:
                    properties:
                      shop: {properties: {checkout: {properties: {tax: {properties: {
                        europe: {properties: {standard: {properties: {rate: {type: number}}}}}}}}}}}
            responses: {204: {description: Stored}}`,
    passing: `
      paths:
        /settings/tax:
          put:
            requestBody:
              content:
                application/json:
                  schema:
                    properties: {region: {type: string}, rate: {type: number}}
            responses: {204: {description: Stored}}`,
  },
  checkOperation({ operation, body, auth }, { facts }) {
    const parameters = operation.parameters.length - auth.credentialParameters.length;
    if (parameters > MOST_PARAMETERS) return { message: `Takes ${parameters} parameters.` };
    if (!body) return undefined;
    const { fields, depth } = measure(body.schema, facts.api.schemas, {
      side: 'request',
      mostFields: MOST_FIELDS,
    });
    if (fields > MOST_FIELDS) return { message: `The body has more than ${MOST_FIELDS} fields.` };
    return depth > MOST_LEVELS ? { message: `The body nests objects ${depth} levels deep.` } : undefined;
  },
};

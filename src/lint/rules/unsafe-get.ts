import type { Rule } from '../rule.ts';

export const unsafeGet: Rule = {
  id: 'unsafe-get',
  severity: 'warning',
  category: 'access',
  title: 'A GET changes things',
  why: 'Agents and their clients take a GET for harmless, so they run it without asking and repeat it freely.',
  fix: 'Use POST or DELETE. If it only reads, set its `effect` to `read` in the config.',
  when: 'The name or description of a GET or HEAD says that it changes or deletes something.',
  shim: {
    tool: 'own',
    does: 'is marked as a write, is never retried, and is left out by `--read-only`',
    caveat: 'Every other client of the API still takes it for a read.',
  },
  examples: {
    failing: `
      paths:
        /orders/{id}/delete:
          get:
            operationId: deleteOrder
            parameters: [{$ref: '#/components/parameters/Id'}]
            responses: {204: {description: Deleted}}`,
    passing: `
      paths:
        /orders/{id}:
          delete:
            operationId: deleteOrder
            parameters: [{$ref: '#/components/parameters/Id'}]
            responses: {204: {description: Deleted}}`,
  },
  checkOperation({ operation: { method }, effect }) {
    if ((method !== 'GET' && method !== 'HEAD') || effect.value === 'read') return undefined;
    const does = effect.value === 'delete' ? 'Deletes' : 'Changes';
    const reason = effect.basis === 'inference' ? `it ${effect.evidence}` : effect.evidence;
    return { message: `${does} something: ${reason}.` };
  },
};

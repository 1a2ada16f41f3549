import type { Rule } from '../rule.ts';

const replyingWith = (name: string) => `
      paths:
        /basket:
          get:
            responses:
              200:
                description: The open order
                content:
                  application/json: {schema: {$ref: '#/components/schemas/${name}'}}`;

export const specFlaw: Rule = {
  id: 'spec-flaw',
  severity: 'warning',
  title: 'The spec has a flaw',
  why: 'The flawed part is dropped or guessed at, so the tools made from it may be wrong.',
  fix: 'Correct the spec, or mend it with an overlay if it is not yours.',
  when: 'Reading the spec meets a flaw that it can go on from, such as a `$ref` that leads nowhere. A grave one is reported as an error.',
  examples: { failing: replyingWith('Ordre'), passing: replyingWith('Order') },
  checkSpec({ facts: { api } }) {
    const flaws = api.allDiagnostics().map((flaw) => ({ ...flaw, subject: flaw.location.pointer }));
    if (api.operations.length + api.skipped.length > 0) return flaws;
    const location = { file: api.source, pointer: '/paths' };
    return [...flaws, { message: 'The spec has no operations.', location }];
  },
};

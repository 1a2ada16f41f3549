import type { SpecExtensions } from '../../model/api.ts';
import { quotedHint } from '../../runtime/nearest.ts';
import { IGNORE_KEY, ignoreList } from '../ignore.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

function mistakesIn(holders: SpecExtensions[], ruleIds: string[]): string | undefined {
  const mistakes = holders.flatMap(ignoreList).flatMap((entry) => {
    if (entry === true) return [];
    if (typeof entry !== 'string') return [`${IGNORE_KEY} must be a list of rule ids, or true.`];
    if (ruleIds.includes(entry)) return [];
    return [`${IGNORE_KEY} names ${quoted(entry)}, which is no rule.${quotedHint(entry, ruleIds)}`];
  });
  return [...new Set(mistakes)].slice(0, 5).join(' ') || undefined;
}

const ignoring = (id: string) => `
      paths:
        /orders:
          get:
            ${IGNORE_KEY}: [${id}]
            responses: {200: {$ref: '#/components/responses/Orders'}}`;

export const unknownRule: Rule = {
  id: 'unknown-rule',
  severity: 'warning',
  title: 'The spec ignores a rule that does not exist',
  why: 'The finding that it was meant to silence is still reported.',
  fix: "Correct the rule's id.",
  when: `An \`${IGNORE_KEY}\` holds something other than rule ids or \`true\`.`,
  examples: { failing: ignoring('no-filters'), passing: ignoring('no-filter') },
  checkOperation({ operation }, { ruleIds }) {
    const parameters = operation.parameters.map(({ extensions }) => extensions);
    const message = mistakesIn([operation.extensions, operation.pathExtensions, ...parameters], ruleIds);
    return message ? { message } : undefined;
  },
  checkSpec({ facts: { api }, ruleIds }) {
    const at = (pointer: string) => ({ file: api.source, pointer });
    const holders = [
      { subject: 'root', extensions: api.extensions, location: at(`/${IGNORE_KEY}`) },
      ...api.tags.map(({ name, extensions }, index) => {
        return { subject: `tag ${name}`, extensions, location: at(`/tags/${index}/${IGNORE_KEY}`) };
      }),
      ...Object.entries(api.securitySchemes).map(([name, { extensions, location }]) => {
        return { subject: `scheme ${name}`, extensions, location };
      }),
    ];
    return holders.flatMap(({ subject, extensions, location }) => {
      const message = mistakesIn([extensions], ruleIds);
      return message ? [{ message, subject, location }] : [];
    });
  },
};

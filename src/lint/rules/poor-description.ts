import type { Operation } from '../../model/api.ts';
import { snakeCase } from '../../runtime/words.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

const PLACEHOLDER =
  /^(todo|tbd|fixme|n\/?a|none|null|string|summary|(no )?description)?[\s\d.,:;!?*_-]*$|^(todo:|lorem ipsum)/i;

function saysNothing(text: string, { operationId, method, path }: Operation): boolean {
  if (PLACEHOLDER.test(text)) return true;
  if (text.endsWith(path) && ['', method].includes(text.slice(0, -path.length).trim().toUpperCase()))
    return true;
  // "List orders" is a sentence, if a short one. "listOrders" is the operation's id again.
  const isIdentifier = /^[\w.]+$/.test(text);
  return isIdentifier && [operationId ?? '', method].some((name) => snakeCase(name) === snakeCase(text));
}

export const poorDescription: Rule = {
  id: 'poor-description',
  severity: 'warning',
  category: 'documentation',
  title: 'An operation is not described',
  why: 'An agent picks a tool by its description. Without one it guesses from the name.',
  fix: 'Write a `summary` that says what the operation does, and a `description` of when to use it.',
  when: 'The summary and description are both missing, a placeholder such as "TODO", or only the operationId or path again.',
  examples: {
    failing: `
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: listOrders
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
    passing: `
      paths:
        /orders:
          get:
            operationId: listOrders
            summary: List the shop's orders, newest first
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
  },
  checkOperation({ operation, settings }) {
    const written = [settings.description, operation.summary, operation.description];
    const texts = written.map((text) => text?.trim() ?? '').filter(Boolean);
    if (!texts.every((text) => saysNothing(text, operation))) return undefined;
    const [first] = texts;
    return { message: first ? `Is described only as ${quoted(first)}.` : 'Has no summary or description.' };
  },
};

import { cachedWords } from '../../analysis/words.ts';
import { wordSet } from '../../runtime/words.ts';
import { SAME_LOAD } from '../collections.ts';
import type { Rule } from '../rule.ts';
import { measure } from '../schema-size.ts';

const MOST_IN_ROW = 40;
const MOST_IN_ITEM = 150;
const SELECTING_WORDS = wordSet(
  'fields select projection mask attributes properties props columns view part',
);

const wideRow = Array.from({ length: MOST_IN_ROW + 1 }, (_, index) => `f${index + 1}: {}`).join(', ');
const wideRows = `
            responses:
              200:
                description: Rows of ${MOST_IN_ROW + 1} fields
                content:
                  application/json:
                    schema:
                      type: array
                      items: {properties: {${wideRow}}}`;

export const heavyResponse: Rule = {
  id: 'heavy-response',
  severity: 'warning',
  category: 'payloads',
  title: 'A heavy reply has no field selection',
  why: 'An agent that needs two fields pays tokens for all of them, on every row.',
  fix: 'Add a `fields` parameter, or return a lighter form by default.',
  when: `A read has no input that picks fields, and returns rows of more than ${MOST_IN_ROW} fields or an item of more than ${MOST_IN_ITEM}, nested ones included.`,
  shim: {
    tool: 'own',
    does: 'returns only the fields named in `select`',
    caveat: `${SAME_LOAD}: every field is still fetched.`,
  },
  examples: {
    failing: `
      paths:
        /orders:
          get:${wideRows}`,
    passing: `
      paths:
        /orders:
          get:
            parameters:
              - {name: fields, in: query, schema: {type: string}}${wideRows}`,
  },
  checkOperation({ operation, effect, reply, collection, query }, { facts }) {
    const schema = collection ? collection.value.rowSchema : reply.value.schema;
    if (effect.value !== 'read' || !schema) return undefined;
    // Only a collection's inputs have roles. Of those, `expand` and `include` only add fields.
    const names = query ? (query.inputs.select ?? []) : operation.parameters.map(({ name }) => name);
    if (names.flatMap(cachedWords).some((word) => SELECTING_WORDS.has(word))) return undefined;

    const mostFields = collection ? MOST_IN_ROW : MOST_IN_ITEM;
    if (measure(schema, facts.api.schemas, { side: 'reply', mostFields }).fields <= mostFields)
      return undefined;
    const what = collection ? 'Each row' : 'The reply';
    return { message: `${what} has more than ${mostFields} fields, with no way to ask for fewer.` };
  },
};

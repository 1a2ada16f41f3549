import { FEW_ROWS, hasOpaqueBody, isOpenCollection, proseOf, SAME_LOAD } from '../collections.ts';
import { pageFieldOf } from '../paging-signs.ts';
import type { Rule } from '../rule.ts';

function saysItIsPaged(prose: string): boolean {
  return /\bpag(inat|ed\b|ing\b)/i.test(prose) && !/\b(not?|without|non)[ -](\w+ )?pag/i.test(prose);
}

export const noPagination: Rule = {
  id: 'no-pagination',
  severity: 'error',
  category: 'paging',
  title: 'A collection has no pages',
  why: "Every row comes in one reply, which grows with the data until it overflows an agent's context.",
  fix: 'Add a page size and a cursor. If the list is always short, say so with `maxItems`.',
  when: `A collection has no page size and no way to ask for a next page. A list with a \`maxItems\` of at most ${FEW_ROWS}, or a lookup of given ids, needs none.`,
  shim: {
    tool: 'list',
    does: 'hands the rows over a few at a time with `limit` and `cursor`',
    caveat: `${SAME_LOAD}: the whole reply is still fetched.`,
  },
  examples: {
    failing: `
      paths:
        /orders:
          get:
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
    passing: `
      paths:
        /orders:
          get:
            parameters:
              - {name: page, in: query, schema: {type: integer}}
              - {name: per_page, in: query, schema: {type: integer, maximum: 100}}
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
  },
  checkOperation(operationFacts, { facts }) {
    const { operation, collection, query } = operationFacts;
    const paging = collection?.value.paging;
    if (paging?.style !== 'none' || !isOpenCollection(operationFacts, facts)) return undefined;
    const mayHavePages =
      paging.size ||
      query?.inputs.paging?.length ||
      hasOpaqueBody(operationFacts, facts) ||
      pageFieldOf(operationFacts, facts) ||
      saysItIsPaged(proseOf(operation));
    if (mayHavePages) return undefined;
    return { message: 'Returns a whole collection in one reply, with no pages.' };
  },
};

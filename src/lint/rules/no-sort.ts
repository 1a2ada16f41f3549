import { SAME_LOAD } from '../collections.ts';
import type { Rule } from '../rule.ts';

export const noSort: Rule = {
  id: 'no-sort',
  severity: 'info',
  category: 'filtering',
  title: 'A paged collection has no sorting',
  why: 'To find the latest or the largest row, an agent must read every page.',
  fix: 'Add a parameter that picks the field and direction to sort by.',
  when: 'A collection has pages, and no input sets the order of its rows.',
  shim: {
    tool: 'list',
    does: 'sorts by any field with `order_by`',
    caveat: `${SAME_LOAD}: every page is still fetched.`,
  },
  examples: {
    failing: `
      paths:
        /orders:
          get:
            parameters:
              - {name: page, in: query, schema: {type: integer}}
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
    passing: `
      paths:
        /orders:
          get:
            parameters:
              - {name: page, in: query, schema: {type: integer}}
              - {name: sort, in: query, schema: {type: string, enum: [total, -total]}}
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
  },
  checkOperation({ collection, query }) {
    if (!collection || collection.value.paging.style === 'none' || query?.inputs.sort?.length)
      return undefined;
    return { message: 'Returns pages of rows with no way to sort them.' };
  },
};

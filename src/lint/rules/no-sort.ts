import { SAME_LOAD } from '../collections.ts';
import { ordersTaking, PAGE } from '../examples.ts';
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
    failing: ordersTaking(PAGE),
    passing: ordersTaking(PAGE, '{name: sort, in: query, schema: {type: string, enum: [total, -total]}}'),
  },
  checkOperation({ collection, query }) {
    if (!collection || collection.value.paging.style === 'none' || query?.inputs.sort?.length)
      return undefined;
    return { message: 'Returns pages of rows with no way to sort them.' };
  },
};

import { hasOpaqueBody, SAME_LOAD } from '../collections.ts';
import { ordersTaking, PAGE, PAGE_SIZE } from '../examples.ts';
import { isOpenCollection } from '../open-collection.ts';
import { mayChoosePage, pageFieldOf } from '../paging-signs.ts';
import { proseAffirms } from '../prose.ts';
import type { Rule } from '../rule.ts';
import { FEW_ROWS } from '../short-list.ts';

export const noPagination: Rule = {
  id: 'no-pagination',
  severity: 'error',
  category: 'paging',
  title: 'A collection has no pages',
  why: "Every row comes in one reply, which grows with the data until it overflows an agent's context.",
  fix: 'Add a page size and a cursor. If the list is always short, say so with `maxItems`.',
  when: `A collection has no page size and no way to ask for a next page. A short list needs none: one that \`maxItems\` or its description bounds at ${FEW_ROWS} rows, a vocabulary such as types or languages, or a lookup of given ids.`,
  shim: {
    tool: 'list',
    does: 'hands the rows over a few at a time with `limit` and `cursor`',
    caveat: `${SAME_LOAD}: the whole reply is still fetched.`,
  },
  examples: {
    failing: ordersTaking(),
    passing: ordersTaking(PAGE, PAGE_SIZE),
  },
  checkOperation(operationFacts, { facts }) {
    const { operation, collection, query } = operationFacts;
    const paging = collection?.value.paging;
    if (paging?.style !== 'none' || !isOpenCollection(operationFacts, facts)) return undefined;
    const mayHavePages =
      paging.size ||
      query?.inputs.paging?.length ||
      operation.parameters.some((parameter) => mayChoosePage(parameter, facts)) ||
      hasOpaqueBody(operationFacts, facts) ||
      pageFieldOf(operationFacts, facts) ||
      proseAffirms(operation, /\bpag(inat|ed\b|ing\b)/i);
    if (mayHavePages) return undefined;
    return { message: 'Returns a whole collection in one reply, with no pages.' };
  },
};

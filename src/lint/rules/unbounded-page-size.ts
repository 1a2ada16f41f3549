import { inputLabel } from '../../runtime/plan/inputs.ts';
import { ordersTaking, PAGE, PAGE_SIZE } from '../examples.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const unboundedPageSize: Rule = {
  id: 'unbounded-page-size',
  severity: 'info',
  category: 'paging',
  title: 'A page size has no maximum',
  why: 'An agent asks for a huge page, and either overflows its context or takes a silently capped page for the whole collection.',
  fix: "State the largest size that the API accepts as the parameter's `maximum`.",
  when: 'The input that sets the size of a page has no known maximum.',
  shim: { tool: 'list', does: 'picks the page size itself and notices when the API caps it' },
  examples: {
    failing: ordersTaking(PAGE, '{name: limit, in: query, schema: {type: integer}}'),
    passing: ordersTaking(PAGE, PAGE_SIZE),
  },
  checkOperation({ collection }) {
    const size = collection?.value.paging.size;
    if (!size || size.maximum !== undefined) return undefined;
    return { message: `The page size ${quoted(inputLabel(size.input))} has no maximum.` };
  },
};

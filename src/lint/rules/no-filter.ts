import { namesOf } from '../../analysis/collections/names.ts';
import { hasOpaqueBody, SAME_LOAD } from '../collections.ts';
import { ordersTaking } from '../examples.ts';
import { isOpenCollection } from '../open-collection.ts';
import { proseAffirms } from '../prose.ts';
import type { Rule } from '../rule.ts';

export const noFilter: Rule = {
  id: 'no-filter',
  severity: 'error',
  category: 'filtering',
  title: 'A collection has no filter',
  why: 'To find a few rows, an agent must read them all, which overflows its context.',
  fix: 'Add query parameters for the fields that people search by.',
  when: 'No input narrows the rows of a collection. Paging, sorting, field selection and the id of a parent are not filters. A list that is known to be short, or is a lookup, needs none.',
  shim: {
    tool: 'list',
    does: 'filters on any field with `where`',
    caveat: `${SAME_LOAD}: every row is still fetched.`,
  },
  examples: {
    failing: ordersTaking(),
    passing: ordersTaking('{name: status, in: query, schema: {type: string}}'),
  },
  checkOperation(operationFacts, { facts }) {
    const { operation, query } = operationFacts;
    if (!isOpenCollection(operationFacts, facts)) return undefined;
    if (query?.inputs.filter?.length || query?.inputs.ids?.length) return undefined;
    // In `/orders/by-status/{status}`, the last segment is the filter.
    if (namesOf(operation).endsInParameter || hasOpaqueBody(operationFacts, facts)) return undefined;
    // Some specs describe filters that they don't declare.
    if (proseAffirms(operation, /\b(filter(s|ing|able)|be filtered|odata)\b/i)) return undefined;
    return { message: 'Returns a collection with no way to filter it.' };
  },
};

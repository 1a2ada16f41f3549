import { namesOf } from '../../analysis/operation-names.ts';
import type { Operation } from '../../model/api.ts';
import { hasOpaqueBody, SAME_LOAD } from '../collections.ts';
import { ordersTaking } from '../examples.ts';
import { isOpenCollection } from '../open-collection.ts';
import { proseAffirms } from '../prose.ts';
import { pathWords } from '../resources.ts';
import type { Rule } from '../rule.ts';

const NARROWS = /\b(returns?|lists?|shows?|includes?) only\b|\bonly (return|list|show|include)/i;
const PARTS_OF_ROWS = /field|propert|attribut|column/i;

/** Some specs describe filters that they don't declare, or whose names don't show what they are. */
function describesFilter(operation: Operation): boolean {
  const listsFilters = pathWords(operation).includes('filter');
  if (!listsFilters && proseAffirms(operation, /\b(filter(s|ing|able)|be filtered|odata)\b/i)) return true;
  const sentences = operation.description?.split('.') ?? [];
  return operation.parameters.some(({ name, description = '', in: place }) => {
    if (place !== 'query') return false;
    const said = [description, ...sentences.filter((sentence) => sentence.includes(`\`${name}\``))];
    return said.some((text) => NARROWS.test(text) && !PARTS_OF_ROWS.test(text));
  });
}

/** As in `/orders/by-status/{status}` and `/orders?status={status}`. */
function filtersInPath(operation: Operation): boolean {
  return namesOf(operation).endsInParameter || /\?.*=\{/.test(operation.path);
}

export const noFilter: Rule = {
  id: 'no-filter',
  severity: 'error',
  category: 'filtering',
  title: 'A collection has no filter',
  why: 'To find a few rows, an agent must read them all, which overflows its context.',
  fix: 'Add query parameters for the fields that people search by.',
  when: 'No input narrows the rows of a collection. Paging, sorting, field selection and the id of a parent are not filters. A list that `no-pagination` takes for short needs none.',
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
    if (filtersInPath(operation) || describesFilter(operation) || hasOpaqueBody(operationFacts, facts))
      return undefined;
    return { message: 'Returns a collection with no way to filter it.' };
  },
};

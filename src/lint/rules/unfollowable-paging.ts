import { cachedWords } from '../../analysis/words.ts';
import type { Operation } from '../../model/api.ts';
import { inputLabel } from '../../runtime/plan/inputs.ts';
import { wordSet } from '../../runtime/words.ts';
import { ordersTaking, PAGE_SIZE } from '../examples.ts';
import { isOpenCollection } from '../open-collection.ts';
import { pageFieldOf } from '../paging-signs.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** An input with such a word may be a position that an agent can use, though the scan can't. */
const POSITION_WORDS = wordSet(
  'first start from since after before until next token page pagination continue',
);

function hasNextHeader({ responses }: Operation): boolean {
  return responses.some(({ headers }) =>
    headers.some((name) => /^link$|next|cursor|continuation/.test(name)),
  );
}

export const unfollowablePaging: Rule = {
  id: 'unfollowable-paging',
  severity: 'warning',
  category: 'paging',
  title: "A collection's pages can't be followed",
  why: "An agent gets the first page and can't reach the rest, so it answers from part of the data.",
  fix: 'Take a cursor and declare where the reply gives the next one, or take a page number or an offset.',
  when: 'A collection takes a page size or replies with paging fields, and takes no position. Or it takes a cursor that neither its reply nor a `Link` header is declared to give.',
  examples: {
    failing: ordersTaking(PAGE_SIZE),
    passing: ordersTaking(PAGE_SIZE, '{name: offset, in: query, schema: {type: integer}}'),
  },
  checkOperation(operationFacts, { facts }) {
    const { collection, operation, query } = operationFacts;
    const paging = collection?.value.paging;
    if (paging?.style === 'cursor' && !paging.next && !hasNextHeader(operation)) {
      const cursor = quoted(inputLabel(paging.input));
      return {
        message: `Takes the cursor ${cursor}, but the spec doesn't say where the next one comes from.`,
      };
    }
    if (paging?.style !== 'none' || !isOpenCollection(operationFacts, facts)) return undefined;
    const { paging: pagingInputs = [], filter = [], other = [] } = query?.inputs ?? {};
    if (pagingInputs.length > (paging.size ? 1 : 0)) return undefined;
    if ([...filter, ...other].some((name) => cachedWords(name).some((word) => POSITION_WORDS.has(word))))
      return undefined;

    const size = paging.size && `Takes the page size ${quoted(inputLabel(paging.size.input))}`;
    const field = pageFieldOf(operationFacts, facts);
    const sign = size ?? (field && `Replies with the paging field ${quoted(field)}`);
    return sign ? { message: `${sign}, but no input asks for the next page.` } : undefined;
  },
};

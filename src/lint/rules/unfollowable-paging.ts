import { inputName } from '../collections.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const unfollowablePaging: Rule = {
  id: 'unfollowable-paging',
  severity: 'warning',
  category: 'paging',
  title: "A collection's pages can't be followed",
  why: "An agent gets the first page and can't reach the rest, so it answers from part of the data.",
  fix: 'Take a cursor and declare where the reply gives the next one, or take a page number or an offset.',
  when: 'A collection takes a page size and no position, or a cursor that neither its reply nor a `Link` header is declared to give.',
  examples: {
    failing: `
      paths:
        /orders:
          get:
            parameters:
              - {name: limit, in: query, schema: {type: integer, maximum: 100}}
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
    passing: `
      paths:
        /orders:
          get:
            parameters:
              - {name: limit, in: query, schema: {type: integer, maximum: 100}}
              - {name: offset, in: query, schema: {type: integer}}
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
  },
  checkOperation({ collection, operation }) {
    const paging = collection?.value.paging;
    if (paging?.style === 'none' && paging.size) {
      const size = quoted(inputName(paging.size.input));
      return { message: `Takes the page size ${size}, but nothing asks for the next page.` };
    }
    if (paging?.style !== 'cursor' || paging.next) return undefined;
    const inHeader = operation.responses.some(({ headers }) =>
      headers.some((name) => /^link$|next|cursor|continuation/.test(name)),
    );
    if (inHeader) return undefined;
    const cursor = quoted(inputName(paging.input));
    return { message: `Takes the cursor ${cursor}, but the spec doesn't say where the next one comes from.` };
  },
};

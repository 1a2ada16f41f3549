import type { Facts, OperationFacts } from '../../analysis/facts.ts';
import { memoize, memoizeText } from '../../runtime/values.ts';
import { snakeCase, wordSet } from '../../runtime/words.ts';
import { SAME_LOAD } from '../collections.ts';
import { ordersTaking } from '../examples.ts';
import { isOpenCollection } from '../open-collection.ts';
import { pathWords, resourceOf } from '../resources.ts';
import type { Rule } from '../rule.ts';

const FIGURE_WORDS = wordSet(
  'count total stat statistic summary aggregate aggregated aggregation metric analytic facet histogram',
);
const asksForFigures = memoizeText((name) =>
  /^(group_?by|aggregat\w*|aggs|facets?|apply|count_only)$/.test(snakeCase(name)),
);

function givesFigures({ operation, effect }: OperationFacts): boolean {
  if (effect.value !== 'read')
    return operation.method === 'POST' && /\b(aggregat\w+|count)$/i.test(operation.path);
  return (
    pathWords(operation).some((word) => FIGURE_WORDS.has(word)) ||
    operation.parameters.some(({ name }) => asksForFigures(name))
  );
}

const countedResources = memoize((facts: Facts) => {
  const counts = facts.operations.filter(givesFigures);
  return new Set(counts.map(({ operation }) => resourceOf(operation, FIGURE_WORDS)));
});

export const noAggregate: Rule = {
  id: 'no-aggregate',
  severity: 'info',
  category: 'bulk',
  title: "A collection can't be counted or summed",
  why: 'To answer "how many" or "how much", an agent reads every row and does the arithmetic itself, unreliably.',
  fix: 'Add a count or statistics endpoint beside the list, with a way to group.',
  when: 'A collection has no grouping parameter, and no count or statistics endpoint.',
  shim: {
    tool: 'aggregate',
    does: 'counts, sums and groups the rows exactly',
    caveat: `${SAME_LOAD}: every row is still fetched.`,
  },
  examples: {
    failing: ordersTaking(),
    passing: `${ordersTaking()}
        /orders/count:
          get:
            responses:
              200:
                description: How many orders there are
                content: {application/json: {schema: {type: integer}}}`,
  },
  checkOperation(operationFacts, { facts }) {
    const { operation } = operationFacts;
    if (!isOpenCollection(operationFacts, facts)) return undefined;
    if (countedResources(facts).has(resourceOf(operation, FIGURE_WORDS))) return undefined;
    return { message: 'Returns a collection with no way to group or sum its rows.' };
  },
};

import type { OperationFacts } from '../../analysis/facts.ts';
import { operationKey } from '../../runtime/plan/operation.ts';
import { memoize } from '../../runtime/values.ts';
import { SAME_LOAD } from '../collections.ts';
import { ONE_ORDER, ordersTaking } from '../examples.ts';
import type { Rule } from '../rule.ts';

const operationsIn = memoize((all: OperationFacts[]) => new Set(all.map(({ operation }) => operation)));

export const idsOnlyList: Rule = {
  id: 'ids-only-list',
  severity: 'warning',
  category: 'bulk',
  title: 'A list gives only ids or stubs',
  why: 'Any question about the items costs an agent one more call for each row.',
  fix: 'Return whole items in the list, or add a parameter that expands them.',
  when: "The rows of a collection are ids or stubs, and the item's own endpoint gives the rest.",
  shim: {
    tool: 'list',
    does: 'fetches the items when a question needs their fields',
    caveat: `${SAME_LOAD}: each item is still one request.`,
  },
  examples: {
    failing: `
      paths:
        /orders:
          get:
            responses:
              200:
                description: The ids of the orders
                content:
                  application/json:
                    schema: {type: array, items: {type: integer}}${ONE_ORDER}`,
    passing: `${ordersTaking()}${ONE_ORDER}`,
  },
  checkOperation({ query }, { operations }) {
    if (!query?.stubs) return undefined;
    const { item, rows } = query.stubs.value;
    return {
      message: `Lists only ${rows}, so each row needs a call to ${operationKey(item)}.`,
      beyondShim: !query.plan().item || !operationsIn(operations).has(item),
    };
  },
};

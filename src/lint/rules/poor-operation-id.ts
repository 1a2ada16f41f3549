import type { Facts } from '../../analysis/facts.ts';
import { memoize } from '../../runtime/values.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

/** A number, a hash or a UUID, or a bare verb with a framework's trimmings, as in `getUsingGET_3`. */
const MEANINGLESS =
  /^(\d+|[\da-f-]{16,}|(get|post|put|patch|delete|op|operation|endpoint|handler?|untitled)(using(get|post|put|patch|delete))?[_-]?\d*)$/i;

const usesOfIds = memoize(({ operations }: Facts) => {
  const uses = new Map<string | undefined, number>();
  for (const { operation } of operations) {
    uses.set(operation.operationId, (uses.get(operation.operationId) ?? 0) + 1);
  }
  return uses;
});

export const poorOperationId: Rule = {
  id: 'poor-operation-id',
  severity: 'info',
  category: 'documentation',
  title: 'An operation has no useful operationId',
  why: "The operationId becomes the tool's name, which is the first thing that an agent chooses by.",
  fix: 'Give each operation a unique `operationId` of a verb and a noun, such as `listOrders`.',
  when: 'The operationId is missing, shared with another operation, or meaningless, as a hash or `get_3` is.',
  examples: {
    failing: `
      paths:
        /orders:
          get:
            operationId: getUsingGET_3
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
    passing: `
      paths:
        /orders:
          get:
            operationId: listOrders
            responses: {200: {$ref: '#/components/responses/Orders'}}`,
  },
  checkOperation({ operation: { operationId }, settings }, { facts }) {
    if (settings.name) return undefined;
    if (!operationId) return { message: 'Has no operationId.' };
    const id = quoted(operationId);
    if (MEANINGLESS.test(operationId)) return { message: `The operationId ${id} doesn't say what it does.` };
    const uses = usesOfIds(facts).get(operationId) ?? 0;
    return uses > 1 ? { message: `The operationId ${id} is used by ${uses} operations.` } : undefined;
  },
};

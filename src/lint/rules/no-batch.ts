import type { Facts, OperationFacts } from '../../analysis/facts.ts';
import { namesOf } from '../../analysis/operation-names.ts';
import { flatten } from '../../runtime/schema/flatten.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import { memoize } from '../../runtime/values.ts';
import { wordSet } from '../../runtime/words.ts';
import { SAME_LOAD } from '../collections.ts';
import { ONE_ORDER, ordersTaking } from '../examples.ts';
import { pathWords, resourceOf } from '../resources.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

const BATCH_WORDS = wordSet('batch bulk many multi multiple mget lookup');
const READ_WORDS = wordSet('get fetch read retrieve');

function readsSeveral({ operation, effect, query }: OperationFacts): boolean {
  if (query?.inputs.ids?.length) return true;
  const words = pathWords(operation);
  if (!words.some((word) => BATCH_WORDS.has(word))) return false;
  const saysRead = [...words, ...namesOf(operation).id].some((word) => READ_WORDS.has(word));
  // A POST to a plain `/batch` runs any request, so it reads too.
  return effect.value === 'read' || saysRead || /^\/\$?batch$/.test(operation.path);
}

const batchedResources = memoize((facts: Facts) => {
  const batches = facts.operations.filter(readsSeveral);
  return new Set(batches.map(({ operation }) => resourceOf(operation, BATCH_WORDS)));
});

export const noBatch: Rule = {
  id: 'no-batch',
  severity: 'info',
  category: 'bulk',
  title: 'Items can be read only one at a time',
  why: 'To read fifty items, an agent makes fifty calls, and each costs it a turn.',
  fix: 'Let the list take several ids, or add a batch endpoint.',
  when: 'An operation reads one item, and neither its list nor a batch endpoint takes several ids.',
  shim: {
    tool: 'batch',
    does: 'reads many items in one call',
    caveat: `${SAME_LOAD}: each item is still one request.`,
  },
  examples: {
    failing: `
      paths:${ONE_ORDER}`,
    passing: `${ordersTaking('{name: ids, in: query, schema: {type: array, items: {type: integer}}}')}${ONE_ORDER}`,
  },
  checkOperation({ operation, effect, singleItem }, { facts }) {
    if (!singleItem || effect.value !== 'read') return undefined;
    const id = singleItem.value;
    if (typeOf(flatten(id.schema, facts.api.schemas)) === 'array') return undefined;
    const batched = batchedResources(facts);
    if (batched.has('') || batched.has(resourceOf(operation))) return undefined;
    return { message: `Reads one item by ${quoted(id.name)}, and nothing reads several at once.` };
  },
};

import type { Api } from '../../model/api.ts';
import type { QueryPlan } from '../../runtime/plan/query.ts';
import { fieldsOf } from '../../runtime/query/schema-fields.ts';
import { lazy } from '../../runtime/values.ts';
import type { CollectionFacts, OperationFacts, QueryFacts } from '../facts.ts';
import { findHiddenDefaults } from './hidden-defaults.ts';
import { type Input, inputsOf } from './inputs.ts';
import { hasBareIds, itemFinder, type LinkedItem } from './item-links.ts';
import { nounOf, segmentsOf } from './path-segments.ts';
import { findPushdown } from './pushdown.ts';
import { findSingleItem } from './single-item.ts';

/** A row with more fields than this says enough of its item not to be called a stub. */
const MAX_STUB_FIELDS = 5;

/** Sets `query` on each collection, and `singleItem` on each read or write of one item. */
export function addQueryFacts(operations: OperationFacts[], api: Api): void {
  for (const facts of operations) facts.singleItem = findSingleItem(facts);
  const findItem = itemFinder(operations, api);
  for (const facts of operations) {
    if (facts.collection) facts.query = queryFacts(facts, facts.collection, findItem(facts), api);
  }
}

function queryFacts(
  facts: OperationFacts,
  collection: CollectionFacts,
  item: LinkedItem | undefined,
  api: Api,
): QueryFacts {
  const inRows = fieldsOf(collection.value.rowSchema, api.schemas);
  const inItem = fieldsOf(item?.schema, api.schemas);
  const fieldNamed = (name: string) => inRows.get(name) ?? inItem.get(name);

  const inputs = inputsOf(facts, collection, fieldNamed, api.schemas);
  const plan = lazy((): QueryPlan => {
    const pushdown = findPushdown(facts, inputs, inRows.size + inItem.size > 0);
    const hiddenDefaults = findHiddenDefaults(facts, inputs);
    return {
      ...(pushdown.length > 0 && { pushdown }),
      ...(hiddenDefaults.length > 0 && { hiddenDefaults }),
      ...(item && { item: item.link }),
    };
  });
  // A mistake in the config must show at once, and not when the tool is first used.
  if (facts.settings.pushdown || facts.settings.hiddenDefaults) plan();
  return { plan, inputs: namesByRole(inputs, facts), stubs: item && findStubs(facts, item, api) };
}

function namesByRole(inputs: Input[], { operation }: OperationFacts): QueryFacts['inputs'] {
  const byRole: QueryFacts['inputs'] = {};
  for (const input of inputs) {
    const role = input.role === 'filter' && takesOwnIds(input, operation.path) ? 'ids' : input.role;
    byRole[role] = [...(byRole[role] ?? []), input.name];
  }
  return byRole;
}

/** On `/tickets`, `ticket_ids` asks for several items, while `owner_ids` is a filter. */
function takesOwnIds({ key, isArray }: Input, path: string): boolean {
  const owner = (isArray ? /^(.+)_(?:ids?|uuids?)$/ : /^(.+)_(?:ids|uuids)$/).exec(key)?.[1];
  return owner !== undefined && segmentsOf(path).map(nounOf).findLast(Boolean) === nounOf(owner);
}

function findStubs(list: OperationFacts, item: LinkedItem, api: Api): QueryFacts['stubs'] {
  const { operation } = item.facts;
  const basis = list.settings.item ? 'config' : 'inference';
  if (hasBareIds(list, api)) {
    return { value: { item: operation, rows: 'ids' }, basis, evidence: 'its rows are bare ids' };
  }
  const inRows = fieldsOf(list.collection?.value.rowSchema, api.schemas);
  const inItem = fieldsOf(item.schema, api.schemas);
  const lacking = [...inItem.keys()].filter((name) => !inRows.has(name)).length;
  if (inRows.size === 0 || inRows.size > MAX_STUB_FIELDS || lacking < Math.max(inRows.size, 2))
    return undefined;
  const evidence = `its rows lack ${lacking} of the item's ${inItem.size} fields`;
  return { value: { item: operation, rows: 'stubs' }, basis, evidence };
}

import { byName } from '../analysis/collections/names.ts';
import type { Facts, OperationFacts } from '../analysis/facts.ts';
import { flatten } from '../runtime/schema/flatten.ts';
import { plainName, signalOf } from '../runtime/shims/paging/vocabulary.ts';
import { shapesToRows } from './collections.ts';

const NAMES_A_PAGE =
  /^(pagination|paging|pager|(current)?page(info|number|size)?|perpage|offset|limit|loadmore\w*)$/;

const isPageField = byName(
  (name) => NAMES_A_PAGE.test(plainName(name)) || ['next', 'more', 'pages'].includes(signalOf(name) ?? ''),
);

/** A field beside a collection's rows, or in an object such as `meta`, which shows that they are one page. */
export function pageFieldOf(operationFacts: OperationFacts, facts: Facts): string | undefined {
  const rowsPath = operationFacts.collection?.value.rows;
  const shapes = shapesToRows(operationFacts, facts);
  const envelopes = rowsPath ? shapes.slice(0, -1) : shapes;
  return envelopes
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .filter(([name]) => !rowsPath?.includes(name))
    .flatMap(([name, schema]) => [name, ...Object.keys(flatten(schema, facts.api.schemas).properties ?? {})])
    .find(isPageField);
}

import type { Facts, OperationFacts } from '../analysis/facts.ts';
import { plainName, signalOf } from '../runtime/shims/paging/vocabulary.ts';
import { shapesToRows } from './collections.ts';

const NAMES_A_PAGE = /^(pagination|paging|pager|(current)?page(info|number|size)?|perpage|offset|limit)$/;

/** A field beside a collection's rows which shows that they are one page of more. */
export function pageFieldOf(operationFacts: OperationFacts, facts: Facts): string | undefined {
  const rowsPath = operationFacts.collection?.value.rows;
  const shapes = shapesToRows(operationFacts, facts);
  const envelopes = rowsPath ? shapes.slice(0, -1) : shapes;
  return envelopes
    .flatMap(({ properties = {} }) => Object.keys(properties))
    .filter((name) => !rowsPath?.includes(name))
    .find(
      (name) =>
        NAMES_A_PAGE.test(plainName(name)) || ['next', 'more', 'pages'].includes(signalOf(name) ?? ''),
    );
}

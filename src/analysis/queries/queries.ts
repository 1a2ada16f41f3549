import type { Api } from '../../model/api.ts';
import type { OperationFacts } from '../facts.ts';

/** Sets `query` on each collection, and `singleItem` on each read or write of one item. */
export function addQueryFacts(_operations: OperationFacts[], _api: Api): void {
  throw new Error('not built yet');
}

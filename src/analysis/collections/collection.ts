import type { Api } from '../../model/api.ts';
import type { CollectionFacts, OperationFacts } from '../facts.ts';

export function findCollection(_facts: OperationFacts, _api: Api): CollectionFacts | undefined {
  throw new Error('not built yet');
}

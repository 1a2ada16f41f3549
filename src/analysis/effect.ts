import type { Api } from '../model/api.ts';
import type { Effect } from '../runtime/plan/operation.ts';
import type { Fact, OperationFacts } from './facts.ts';

export function findEffect(
  _facts: Pick<OperationFacts, 'operation' | 'settings' | 'body' | 'reply'>,
  _api: Api,
): Fact<Effect> {
  throw new Error('not built yet');
}

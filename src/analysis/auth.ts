import type { Config } from '../config/schema.ts';
import type { Api, Operation } from '../model/api.ts';
import type { AuthFacts, OperationAuth } from './facts.ts';

export function analyseAuth(
  _api: Api,
  _config: Config,
): { auth: AuthFacts; authOf(operation: Operation): OperationAuth } {
  throw new Error('not built yet');
}

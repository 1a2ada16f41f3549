import type { Api, Operation } from '../model/api.ts';
import type { BodyPlan } from '../runtime/plan/request.ts';

export function chooseBody(_operation: Operation, _api: Api): BodyPlan | undefined {
  throw new Error('not built yet');
}

import type { Api, Operation } from '../model/api.ts';
import type { ReplyPlan } from '../runtime/plan/reply.ts';
import type { Fact } from './facts.ts';

export function chooseReply(_operation: Operation, _api: Api): Fact<ReplyPlan> {
  throw new Error('not built yet');
}

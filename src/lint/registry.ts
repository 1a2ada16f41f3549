import type { Rule } from './rule.ts';
import { authNotApplied } from './rules/auth-not-applied.ts';
import { binaryRequest } from './rules/binary-request.ts';
import { binaryResponse } from './rules/binary-response.ts';
import { complexInput } from './rules/complex-input.ts';
import { credentialParameter } from './rules/credential-parameter.ts';
import { heavyResponse } from './rules/heavy-response.ts';
import { idsOnlyList } from './rules/ids-only-list.ts';
import { noAggregate } from './rules/no-aggregate.ts';
import { noBatch } from './rules/no-batch.ts';
import { noFilter } from './rules/no-filter.ts';
import { noPagination } from './rules/no-pagination.ts';
import { noSort } from './rules/no-sort.ts';
import { poorDescription } from './rules/poor-description.ts';
import { poorOperationId } from './rules/poor-operation-id.ts';
import { skippedOperation } from './rules/skipped-operation.ts';
import { specFlaw } from './rules/spec-flaw.ts';
import { streamingResponse } from './rules/streaming-response.ts';
import { tooManyTools } from './rules/too-many-tools.ts';
import { unboundedPageSize } from './rules/unbounded-page-size.ts';
import { undocumentedErrors } from './rules/undocumented-errors.ts';
import { unfollowablePaging } from './rules/unfollowable-paging.ts';
import { unknownRule } from './rules/unknown-rule.ts';
import { unsafeGet } from './rules/unsafe-get.ts';
import { unusableServer } from './rules/unusable-server.ts';

/** In the order of the rule reference. */
export const RULES: Rule[] = [
  noFilter,
  noSort,
  noPagination,
  unfollowablePaging,
  unboundedPageSize,
  idsOnlyList,
  noBatch,
  noAggregate,
  binaryResponse,
  binaryRequest,
  heavyResponse,
  streamingResponse,
  complexInput,
  poorDescription,
  poorOperationId,
  undocumentedErrors,
  unsafeGet,
  credentialParameter,
  authNotApplied,
  unusableServer,
  tooManyTools,
  skippedOperation,
  specFlaw,
  unknownRule,
];

const RULES_BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));
export const RULE_IDS = [...RULES_BY_ID.keys()];

export function ruleOf(finding: { rule: string }): Rule {
  const rule = RULES_BY_ID.get(finding.rule);
  if (!rule) throw new Error(`A finding names the unknown rule ${finding.rule}`);
  return rule;
}

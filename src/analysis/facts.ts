import type { OperationSettings } from '../config/schema.ts';
import type { Api, Operation, Parameter } from '../model/api.ts';
import type { CollectionPlan } from '../runtime/plan/collection.ts';
import type { Effect } from '../runtime/plan/operation.ts';
import type { QueryPlan } from '../runtime/plan/query.ts';
import type { ReplyPlan } from '../runtime/plan/reply.ts';
import type { BaseUrl, BodyPlan } from '../runtime/plan/request.ts';
import type { SecurityPlan, SecuritySchemePlan } from '../runtime/plan/security.ts';

/** Something believed of an operation, and why. */
export interface Fact<Value> {
  value: Value;
  basis: 'config' | 'extension' | 'inference';
  /** A short phrase for a person, such as `replies with an array under "data"`. */
  evidence: string;
}

/** What an input of a collection does. `scope` is a path parameter, and `ids` asks for several items at once. */
export type InputRole = 'paging' | 'filter' | 'ids' | 'sort' | 'select' | 'scope' | 'credential' | 'other';

export interface CollectionFacts extends Fact<CollectionPlan> {
  pagingEvidence: string;
  /** Parameters that the list shim takes over. */
  pagingParameters: Parameter[];
}

export interface QueryFacts {
  /** Worked out on first use, since lint and a server's start need it for few operations. */
  plan(): QueryPlan;
  /** The names of the parameters and body properties in each role. */
  inputs: Partial<Record<InputRole, string[]>>;
  /** Set when rows are only ids or stubs of what the item's own endpoint gives. */
  stubs?: Fact<{ item: Operation; rows: 'ids' | 'stubs' }>;
}

export interface AuthFacts {
  schemes: Record<string, SecuritySchemePlan>;
  security: SecurityPlan;
  /** Schemes that the spec declares and never applies. */
  neverApplied: string[];
}

export interface OperationAuth {
  /** Only when it differs from the API's. */
  security?: SecurityPlan;
  /** Parameters that carry a credential, and so are not arguments. */
  credentialParameters: Parameter[];
  /** Those among them that no declared scheme accounts for. */
  undeclared: Parameter[];
}

export interface OperationFacts {
  operation: Operation;
  /** What the config says of it. */
  settings: OperationSettings;
  effect: Fact<Effect>;
  auth: OperationAuth;
  /** Only when it differs from the API's. */
  baseUrl?: BaseUrl;
  body?: BodyPlan;
  reply: Fact<ReplyPlan>;
  /** Set for a read that returns a collection, as is `query`. */
  collection?: CollectionFacts;
  query?: QueryFacts;
  /** Set for an operation on one item, which a batch can repeat. The value names the parameter with its id. */
  singleItem?: Fact<Parameter>;
}

/** What lint and the plan both read, so that a finding and its shim can't disagree. */
export interface Facts {
  api: Api;
  auth: AuthFacts;
  baseUrl?: BaseUrl;
  operations: OperationFacts[];
}

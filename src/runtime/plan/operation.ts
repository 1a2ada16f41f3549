import type { CollectionPlan } from './collection.ts';
import type { QueryPlan } from './query.ts';
import type { ReplyPlan } from './reply.ts';
import type { BaseUrl, BodyPlan, ParameterPlan } from './request.ts';
import type { SecurityPlan } from './security.ts';

export const EFFECTS = ['read', 'write', 'delete'] as const;

/** What a call does to the API's data, whatever its method. */
export type Effect = (typeof EFFECTS)[number];

export type ToolKind = 'call' | 'list' | 'aggregate' | 'batch';

/** The little that naming, selection and search need of an operation. */
export interface CatalogueEntry {
  /** The name of the operation's own tool. Its shims add `_aggregate` and `_batch`. */
  name: string;
  /** What its shims' names start with, in the rare case that `name` would make them clash or too long. */
  shimStem?: string;
  /** In upper case. */
  method: string;
  path: string;
  effect: Effect;
  /** The operation's own tool first (`call` or `list`), then its shims. */
  kinds: ToolKind[];
  /** One line of plain text. */
  summary?: string;
  tags?: string[];
  deprecated?: boolean;
}

/** All that is needed to list and run one operation's tools. Plain JSON. */
export interface OperationPlan extends CatalogueEntry {
  description?: string;
  /** The description was written for agents, in the config or an extension, so it is listed as it is. */
  ownDescription?: boolean;
  parameters?: ParameterPlan[];
  body?: BodyPlan;
  reply: ReplyPlan;
  collection?: CollectionPlan;
  query?: QueryPlan;
  /** Only when it differs from the server's. */
  baseUrl?: BaseUrl;
  /** Only when it differs from the server's. */
  security?: SecurityPlan;
}

/** Identifies an operation whatever its tool is called, as in `GET /tickets/{id}`. */
export function operationKey(operation: { method: string; path: string }): string {
  return `${operation.method} ${operation.path}`;
}

export function toolName(operation: Pick<CatalogueEntry, 'name' | 'shimStem'>, kind: ToolKind): string {
  if (kind === 'call' || kind === 'list') return operation.name;
  return `${operation.shimStem ?? operation.name}_${kind}`;
}

export function effectsAmong(entries: CatalogueEntry[]): Effect[] {
  return EFFECTS.filter((effect) => entries.some((entry) => entry.effect === effect));
}

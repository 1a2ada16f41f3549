import type { z } from 'zod';
import type { Budget } from '../budget.ts';
import type { ApiRequest, Reply } from '../http/types.ts';
import type { Limits } from '../options/run-options.ts';
import type { Effect, OperationPlan } from '../plan/operation.ts';
import { EFFECTS } from '../plan/operation.ts';
import type { SchemaSource } from '../schema/schema.ts';
import type { JsonObject } from '../values.ts';

export interface ToolResult {
  /** Compact JSON first, then any notes. Together they fit `maxResultChars`. */
  texts: string[];
  images?: { mediaType: string; base64: string }[];
  isError?: boolean;
}

export function jsonResult(value: unknown): ToolResult {
  return { texts: [JSON.stringify(value)] };
}

/** Who is calling. On stdio there is one caller, who may do everything. */
export interface Caller {
  /** Tells callers apart in caches, rate limits and logs. Never a secret. */
  id: string;
  effects: readonly Effect[];
  /** The caller's own API credentials by scheme name. */
  credentials?: Record<string, string>;
}

export const LOCAL_CALLER: Caller = { id: 'local', effects: EFFECTS };

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

/** What a tool can use while it runs one call. */
export interface ToolCall {
  readonly caller: Caller;
  readonly limits: Limits;
  readonly budget: Budget;
  readonly signal: AbortSignal;
  readonly schemas: SchemaSource;
  /** See `Upstream`. A `signal` given here replaces the call's, so it must also abort when that does. */
  send(request: ApiRequest, signal?: AbortSignal): Promise<Reply>;
  preview(request: ApiRequest): { method: string; url: string };
  redact(text: string): string;
  withoutSecrets(url: string): string;
  /** Another operation by its `operationKey`, unless it is left out or this caller may not use it. */
  operation(key: string): Promise<OperationPlan | undefined>;
  /** Cheap to call often: reports are spaced out before they reach the client. */
  report(progress: Progress): void;
}

export type AddedArguments = Record<string, z.ZodType>;

/** An operation whose parameters have no argument names yet, because those depend on what its tools add. */
export type ToolShape = Omit<OperationPlan, 'parameters'>;

/** How one kind of tool presents itself. It is loaded at start-up, so it imports nothing heavy. */
export interface ToolDefinition {
  /** The arguments listed beside the API's own. Each zod schema is a shared constant, converted once. */
  addedArguments(operation: ToolShape): AddedArguments;
  /** What an agent should know besides the operation's own description. May be empty. */
  guidance(operation: OperationPlan, context: GuidanceContext): string;
}

export interface GuidanceContext {
  schemas: SchemaSource;
  /** The operation that a list's rows lead to, unless it is left out. */
  item?: OperationPlan;
}

/** Runs one kind of tool on unchecked arguments. It throws a `ToolError` for the agent to read. */
export type ToolRunner = (operation: OperationPlan, args: JsonObject, call: ToolCall) => Promise<ToolResult>;

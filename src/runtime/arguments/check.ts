import type { z } from 'zod';
import type { ApiArguments } from '../http/types.ts';
import type { OperationPlan } from '../plan/operation.ts';
import type { SchemaSource } from '../schema/schema.ts';
import type { JsonObject } from '../values.ts';

/**
 * Takes the arguments that a tool adds out of `args` and checks them. A key that is one of the operation's own
 * arguments stays in `rest`. It throws a `ToolError` that names the argument.
 */
export function takeAddedArguments<Shape extends z.ZodRawShape>(
  _schema: z.ZodObject<Shape>,
  _args: JsonObject,
  _operation?: OperationPlan,
): { added: z.output<z.ZodObject<Shape>>; rest: JsonObject } {
  throw new Error('not built yet');
}

/**
 * Checks arguments against the operation's own schemas. It throws a `ToolError` that names the argument and
 * the nearest valid one, for which `addedNames` are candidates too.
 */
export function checkApiArguments(
  _operation: OperationPlan,
  _args: JsonObject,
  _schemas: SchemaSource,
  _addedNames: string[] = [],
): ApiArguments {
  throw new Error('not built yet');
}

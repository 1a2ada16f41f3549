import type { OperationPlan } from '../runtime/plan/operation.ts';
import { argumentName, isArgument, type ParameterPlan } from '../runtime/plan/request.ts';
import type { JsonObject } from '../runtime/values.ts';

/** A call that is sure to be valid, for the project's own test and its first example. */
export interface SampleCall {
  operation: OperationPlan;
  args: JsonObject;
}

const DOCUMENTING_KEYWORDS = new Set(['type', 'title', 'description', 'default']);

/** A value for a parameter whose schema asks nothing more than a type, or gives a choice. */
function sampleValue({ schema }: ParameterPlan): unknown {
  if (schema.enum) return schema.enum[0] ?? undefined;
  const isNumber = schema.type === 'integer' || schema.type === 'number';
  const isFree = (keyword: string) => DOCUMENTING_KEYWORDS.has(keyword) || (isNumber && keyword === 'format');
  if (!Object.keys(schema).every(isFree)) return undefined;
  if (isNumber) return 1;
  return schema.type === 'string' ? 'sample' : undefined;
}

function sampleOf(operation: OperationPlan): SampleCall | undefined {
  if (operation.body?.required || operation.deprecated) return undefined;
  const required = operation.parameters?.filter((each) => each.required && isArgument(each)) ?? [];
  const args = required.map((parameter) => [argumentName(parameter), sampleValue(parameter)]);
  return args.every(([, value]) => value !== undefined)
    ? { operation, args: Object.fromEntries(args) }
    : undefined;
}

/** A list if there is one, else any read, else any call. */
export function chooseSampleCall(operations: OperationPlan[]): SampleCall | undefined {
  const preferences: ((operation: OperationPlan) => boolean)[] = [
    ({ kinds }) => kinds.includes('list'),
    ({ effect }) => effect === 'read',
    () => true,
  ];
  for (const isPreferred of preferences) {
    const operation = operations.find((each) => isPreferred(each) && sampleOf(each));
    if (operation) return sampleOf(operation);
  }
  return undefined;
}

import { RequestError } from '../errors.ts';
import type { ApiRequest } from '../http/types.ts';
import { fixedValueAt, inputLabel, parameterAt } from '../plan/inputs.ts';
import type { HiddenDefault, Pushdown } from '../plan/query.ts';
import { argumentName, type InputRef } from '../plan/request.ts';
import { clip } from '../text.ts';
import { valueAt } from '../values.ts';
import type { GivenCondition } from './arguments.ts';

/** The value that the caller or the config gave an input. */
export function givenValue({ operation, args }: ApiRequest, input: InputRef): unknown {
  const parameter = parameterAt(operation, input);
  const path = input.in === 'body' ? ['body', ...input.path] : parameter && [argumentName(parameter)];
  return fixedValueAt(operation, input) ?? (path && valueAt(args, path));
}

/**
 * The request with the API's own filters set for a query: conditions that it can take are passed on, and hidden
 * defaults are lifted. `stillHidden` says which defaults may keep a match out all the same.
 */
export function withApiFilters(
  request: ApiRequest,
  where: GivenCondition[] = [],
): { request: ApiRequest; stillHidden: string[]; isNarrowed: boolean } {
  const { pushdown = [], hiddenDefaults = [] } = request.operation.query ?? {};
  const inputs: NonNullable<ApiRequest['inputs']> = [];
  const isSet = (input: InputRef) =>
    givenValue(request, input) !== undefined ||
    inputs.some((set) => set.input.in === input.in && inputLabel(set.input) === inputLabel(input));

  for (const filter of pushdown) {
    const value = isSet(filter.input) ? undefined : valueToPush(filter, where);
    if (value !== undefined) inputs.push({ input: filter.input, value: filter.array ? [value] : value });
  }
  const isNarrowed = inputs.length > 0;
  const stillHidden: string[] = [];
  for (const hidden of hiddenDefaults) {
    if (isSet(hidden.input) || hidden.unless?.some(isSet)) continue;
    if (hidden.all !== undefined) inputs.push({ input: hidden.input, value: hidden.all });
    else if (!asksForDefault(hidden, where)) stillHidden.push(describe(hidden));
  }
  return { request: { ...request, inputs }, stillHidden, isNarrowed };
}

/** Adds to the API's refusal what was sent that the caller didn't ask for, since that may be the cause. */
export function explainRefusal(error: unknown, { inputs = [] }: ApiRequest): void {
  if (!(error instanceof RequestError) || ![400, 422].includes(error.status ?? 0) || inputs.length === 0)
    return;
  const sent = inputs.map(({ input, value }) => `${inputLabel(input)}=${value}`).join(' and ');
  error.message += ` This tool added ${sent} to the request. Give your own value to replace that.`;
}

/** The values that `where` demands of a field, each one alone. */
function demandedOf(field: string | undefined, where: GivenCondition[]): unknown[] {
  return where.flatMap((condition) => {
    const values = [condition.value].flat();
    const isEquality = condition.op === 'eq' || condition.op === 'in';
    return condition.field === field && isEquality && values.length === 1 ? values : [];
  });
}

function valueToPush({ field, values }: Pushdown, where: GivenCondition[]): unknown {
  return demandedOf(field, where).find(
    (value) => value !== null && value !== '' && (values?.includes(value) ?? true),
  );
}

function asksForDefault(hidden: HiddenDefault, where: GivenCondition[]): boolean {
  return demandedOf(hidden.field, where).some((value) => [hidden.default].flat().includes(value));
}

function describe({ input, default: assumed }: HiddenDefault): string {
  const name = inputLabel(input);
  const value = assumed === undefined ? 'a default' : `its default of ${clip(JSON.stringify(assumed), 80)}`;
  return `The API applied ${value} for ${name}, which leaves rows out. Give ${name} to choose which rows are meant.`;
}

import type { OperationFacts } from '../analysis/facts.ts';
import { slashesOf } from '../analysis/path-slashes.ts';
import { reservedValues } from '../analysis/reserved-values.ts';
import type { Api, Operation, Parameter } from '../model/api.ts';
import { argumentName, type ParameterPlan } from '../runtime/plan/request.ts';
import { type JsonObject, memoize, valueAt } from '../runtime/values.ts';
import { unaccented } from '../runtime/words.ts';

const MAX_ARGUMENT_LENGTH = 64;
const LEGAL_ARGUMENT = /^(?!__proto__$)[A-Za-z_]\w{0,63}$/;
const OPERATOR_WORDS: Record<string, string> = { '<=': 'lte', '>=': 'gte', '!=': 'ne', '<': 'lt', '>': 'gt' };

/** The nearest legal spelling: `filter[state]` is `filter_state`, `Sent<` is `Sent_lt`, and `name=jobs/*` is `name`. */
export function respell(name: string): string {
  if (LEGAL_ARGUMENT.test(name)) return name;
  const spelled = unaccented(name)
    .replace(/=\w*[/*].*/, '')
    .replace(/[<>!]=|[<>]/g, (operator) => `_${OPERATOR_WORDS[operator]}_`)
    .replace(/[\W_]+/g, '_')
    .replace(/^_|_$/g, '');
  return (spelled.replace(/^\d/, '_$&') || 'value').slice(0, MAX_ARGUMENT_LENGTH);
}

// Operations that share a parameter in the spec share its plan, so that it is checked and written once.
const wireForm = memoize(
  ({ extensions: _extensions, location: _location, ...wire }: Parameter): ParameterPlan => {
    const argument = respell(wire.name);
    return argument === wire.name ? wire : { ...wire, argument };
  },
);

/** The value that the config fixes for a parameter, under either of its spellings. */
function fixedValue(parameter: Parameter, fixed: JsonObject): unknown {
  return valueAt(fixed, [parameter.name]) ?? valueAt(fixed, [argumentName(wireForm(parameter))]);
}

function planPathParameter(parameter: Parameter, operation: Operation, api: Api): ParameterPlan {
  const plan = wireForm(parameter);
  const slashes = slashesOf(parameter, operation);
  const reserved = reservedValues(parameter, operation, api);
  if (reserved.length > 0) return { ...plan, ...slashes, reserved };
  return slashes ? { ...plan, ...slashes } : plan;
}

/** An operation's parameters, each with an argument name that is legal and not among `reserved`. */
export function planParameters(
  facts: OperationFacts,
  api: Api,
  reserved: string[],
  fixed: JsonObject,
): ParameterPlan[] {
  const { operation, auth, collection } = facts;
  const plans = operation.parameters
    .filter((parameter) => !auth.credentialParameters.includes(parameter))
    .map((parameter): ParameterPlan => {
      const plan =
        parameter.in === 'path' ? planPathParameter(parameter, operation, api) : wireForm(parameter);
      const value = fixedValue(parameter, fixed);
      if (value !== undefined) return { ...plan, fixed: value };
      return collection?.pagingParameters.includes(parameter) ? { ...plan, paging: true } : plan;
    });
  return resolveClashes(plans, reserved);
}

/** Lower ranks keep their name in a clash. */
function rank(plan: ParameterPlan): number {
  if (plan.paging || plan.fixed !== undefined) return 4;
  return (plan.in === 'path' ? 0 : 2) + (plan.argument === undefined ? 0 : 1);
}

function resolveClashes(plans: ParameterPlan[], reserved: string[]): ParameterPlan[] {
  const withOwn = new Set([...reserved, ...plans.map(argumentName)]);
  if (withOwn.size === reserved.length + plans.length) return plans;

  const taken = new Set(reserved);
  const losers: ParameterPlan[] = [];
  for (const plan of plans.toSorted((one, other) => rank(one) - rank(other))) {
    const name = argumentName(plan);
    if (taken.has(name)) losers.push(plan);
    taken.add(name);
  }

  return plans.map((plan) => {
    if (!losers.includes(plan)) return plan;
    const suffixed = (suffix: string) =>
      argumentName(plan).slice(0, MAX_ARGUMENT_LENGTH - suffix.length) + suffix;
    let argument = suffixed(`_${plan.in}`);
    for (let number = 2; taken.has(argument); number++) argument = suffixed(`_${plan.in}_${number}`);
    taken.add(argument);
    return { ...plan, argument };
  });
}

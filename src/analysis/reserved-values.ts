import type { Api, Operation, Parameter } from '../model/api.ts';
import { withoutQuery } from '../runtime/plan/paths.ts';
import { memoize } from '../runtime/values.ts';
import { skipsEncoding, slashesOf } from './path-slashes.ts';

interface Route {
  next: Map<string, Route>;
  operations: Operation[];
}

const PARAMETER = /\{([^{}]*)\}/g;

function keysOf(path: string): string[] {
  return path.replace(PARAMETER, '*').split('/');
}

const routesOf = memoize((api: Api): Route => {
  const root: Route = { next: new Map(), operations: [] };
  for (const operation of api.operations) {
    let route = root;
    for (const key of keysOf(withoutQuery(operation.path))) {
      route = route.next.getOrInsertComputed(key, () => ({ next: new Map(), operations: [] }));
    }
    route.operations.push(operation);
  }
  return root;
});

function follow(start: Route | undefined, keys: string[]): Route | undefined {
  return keys.reduce((route, key) => route?.next.get(key), start);
}

function operationsUnder(route: Route): Operation[] {
  return [...route.next.values()].flatMap((next) => [...next.operations, ...operationsUnder(next)]);
}

/** An operation's path by segments, with `**` for a parameter that keeps its slashes and `*` for any other. */
const formOf = memoize((operation: Operation): string[] => {
  const form = withoutQuery(operation.path).replace(PARAMETER, (_, name) => {
    const parameter = operation.parameters.find((own) => own.in === 'path' && own.name === name);
    return parameter && slashesOf(parameter, operation) ? '**' : '*';
  });
  return form.split('/');
});

/**
 * The forms of a path parameter's value that would spell another operation's path: `all` for
 * `DELETE /jobs/{id}` when there is a `DELETE /jobs/all`.
 */
export function reservedValues(parameter: Parameter, operation: Operation, api: Api): string[] {
  const [head = '', tail] = withoutQuery(operation.path).split(`/{${parameter.name}}`);
  const before = keysOf(head);
  const parent = follow(routesOf(api), before);
  if (tail === undefined || !parent) return [];
  const isRival = ({ method }: Operation) => method === operation.method;
  const slashes = slashesOf(parameter, operation);

  // Azure's `/{scope}/…` is meant to overlap the operations that spell a scope out.
  if (!slashes || skipsEncoding(parameter)) {
    const [sameSegment, ...after] = keysOf(tail);
    const siblings = sameSegment ? [] : [...parent.next].filter(([key]) => /^[^*]+$/.test(key));
    return siblings.filter(([, route]) => follow(route, after)?.operations.some(isRival)).map(([key]) => key);
  }

  const ending = keysOf(tail).join('/');
  const rivals = operationsUnder(parent).filter(isRival);
  const values = rivals
    .map((rival) => formOf(rival).slice(before.length).join('/'))
    .filter((form) => form.endsWith(ending))
    .map((form) => form.slice(0, form.length - ending.length));
  const { forms = ['**'] } = slashes;
  // In an exact form, `subscriptions` after `topics/` is a topic's id, not the end of `{parent}/subscriptions`.
  const isExact = forms.every((form) => !form.includes('**'));
  const isReachable = (form: string) => !forms.includes(form) && !(isExact && form.includes('**/'));
  return [...new Set(values)].filter((form) => /\w/.test(form) && isReachable(form));
}

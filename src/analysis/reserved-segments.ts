import type { Api, Operation } from '../model/api.ts';
import { memoize } from '../runtime/values.ts';

interface Route {
  next: Map<string, Route>;
  methods: string[];
}

const PARAMETER = '{}';

function segmentsOf({ path }: Operation): string[] {
  return path.replace(/[?#].*/s, '').split('/');
}

function keyOf(segment: string): string {
  return segment.includes('{') ? segment.replace(/\{[^{}]*\}/g, PARAMETER) : segment;
}

const routesOf = memoize((api: Api): Route => {
  const root: Route = { next: new Map(), methods: [] };
  for (const operation of api.operations) {
    let route = root;
    for (const key of segmentsOf(operation).map(keyOf)) {
      const next = route.next.get(key) ?? { next: new Map(), methods: [] };
      route.next.set(key, next);
      route = next;
    }
    route.methods.push(operation.method);
  }
  return root;
});

function follow(start: Route | undefined, keys: string[]): Route | undefined {
  return keys.reduce((route, key) => route?.next.get(key), start);
}

/**
 * The values of a path parameter that would spell another operation's path: `all` for `DELETE /jobs/{id}`
 * when there is a `DELETE /jobs/all`.
 */
export function reservedSegments(parameterName: string, operation: Operation, api: Api): string[] {
  const segments = segmentsOf(operation);
  const index = segments.indexOf(`{${parameterName}}`);
  if (index < 0) return [];
  const keys = segments.map(keyOf);
  const rest = keys.slice(index + 1);
  const reserved: string[] = [];
  for (const [key, sibling] of follow(routesOf(api), keys.slice(0, index))?.next ?? []) {
    const isFixedText = key !== '' && !key.includes(PARAMETER);
    if (isFixedText && follow(sibling, rest)?.methods.includes(operation.method)) reserved.push(key);
  }
  return reserved;
}

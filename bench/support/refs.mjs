// Follows references within a spec. It uses none of the product, which the benchmarks judge by it.

/** Ends a ring of references. */
const MAX_HOPS = 10;

export function targetOf(spec, ref) {
  const keys = decodeURIComponent(ref).split('/').slice(1);
  return keys.reduce((parent, key) => parent?.[key.replaceAll('~1', '/').replaceAll('~0', '~')], spec);
}

/** The end of a chain of references, or the node itself if it is none. */
export function resolved(spec, node, hops = 0) {
  if (typeof node?.$ref !== 'string' || hops > MAX_HOPS) return node;
  return resolved(spec, targetOf(spec, node.$ref), hops + 1);
}

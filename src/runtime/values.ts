export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value that `path` leads to through own properties, so that no key can reach a prototype. */
export function valueAt(root: unknown, path: readonly string[]): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

/** Computes a value on first use and keeps it. */
export function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** Keeps what `compute` gave for each object, for as long as that object lives. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => known.getOrInsertComputed(key, compute);
}

/** The same for each text, for as long as the function lives. A spec uses the same few thousand names over and over. */
export function memoizeText<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => known.getOrInsertComputed(text, compute);
}

/** An object or an array. */
export function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** A count, whether it is given as a number or as digits. */
export function wholeNumber(value: unknown): number | undefined {
  const isNumeric = typeof value === 'number' || typeof value === 'string';
  return isNumeric && /^\d{1,15}$/.test(String(value)) ? Number(value) : undefined;
}

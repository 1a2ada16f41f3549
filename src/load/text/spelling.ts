/**
 * YAML reads `1.10` as 1.1 and `007` as 7, but where the spec wants a string (a version, an enum's value) its
 * author meant what they typed. So the spelling of such scalars is kept beside the object or array that holds them.
 */
const spellings = new WeakMap<object, Map<string, string>>();

/** A scalar as text, the way it was typed. */
export function textAt<Holder extends object>(holder: Holder, key: keyof Holder): string | undefined {
  const value = holder[key];
  if (typeof value === 'string') return value;
  if (typeof value !== 'number' && typeof value !== 'boolean') return undefined;
  return spellings.get(holder)?.get(String(key)) ?? String(value);
}

/** Sets a value that is read from elsewhere, with its spelling. No key can reach a prototype. */
export function setSpelled(
  holder: object,
  key: string | number,
  value: unknown,
  spelling: string | undefined,
): void {
  Object.defineProperty(holder, key, { value, writable: true, enumerable: true, configurable: true });
  if (spelling === undefined || spelling === String(value)) spellings.get(holder)?.delete(String(key));
  else spellings.getOrInsert(holder, new Map()).set(String(key), spelling);
}

import { unescape as percentDecode } from 'node:querystring';
import { childLocation, type Location, pointerKeys } from '../../model/location.ts';
import { isObject, type JsonObject, valueAt } from '../../runtime/values.ts';
import type { Document } from '../text/document.ts';
import type { Located } from './spec-files.ts';
import { addressOf, parseRef } from './urls.ts';

/** The schemas of one file that JSON Schema's `$id` and `$anchor` name. */
export interface Identifiers {
  /** The target of a `$ref` that stands at `pointer`, if an identifier leads to it. */
  find(ref: string, pointer: string): Located | undefined;
  /** Whether a `$ref`, wherever it stands, needs no other file. */
  declares(ref: string): boolean;
}

export function indexIdentifiers(document: Document): Identifiers {
  const fileAddress = addressOf(document.url);
  const named = new Map<string, Located>();
  const baseAt = new Map<string, string>();
  const refsWithBase: [ref: string, base: string][] = [];

  /** Records an object's identifiers, and gives the base URI of what is in it. */
  function note(value: JsonObject, location: Location, outerBase: string): string {
    const base = (typeof value.$id === 'string' && absolute(value.$id, outerBase)) || outerBase;
    if (base !== outerBase) named.set(base, { value, location });
    for (const anchor of [value.$anchor, value.$dynamicAnchor]) {
      if (typeof anchor === 'string') named.set(`${base}#${anchor}`, { value, location });
    }
    if (typeof value.$ref === 'string') {
      baseAt.set(location.pointer, base);
      refsWithBase.push([value.$ref, base]);
    }
    return base;
  }

  function visit(value: unknown, location: Location, outerBase: string): void {
    if (typeof value !== 'object' || value === null) return;
    const base = isObject(value) ? note(value, location, outerBase) : outerBase;
    for (const [key, child] of Object.entries(value)) visit(child, childLocation(location, key), base);
  }
  visit(document.value, { file: document.file, pointer: '' }, fileAddress);

  function findFrom(ref: string, base: string): Located | undefined {
    const address = absolute(ref, base) ?? '';
    const fragment = percentDecode(parseRef(ref).fragment);
    if (fragment !== '' && !fragment.startsWith('/')) {
      return (
        named.get(`${address}#${fragment}`) ??
        named.get(`${address === fileAddress ? rootId : address}#${fragment}`)
      );
    }
    const resource = named.get(address);
    const keys = pointerKeys(fragment);
    const value = valueAt(resource?.value, keys);
    return resource && value !== undefined
      ? { value, location: childLocation(resource.location, ...keys) }
      : undefined;
  }

  const rootId = [...named].find(([, { location }]) => location.pointer === '')?.[0];
  const undeclared = new Set(refsWithBase.filter(([ref, base]) => !findFrom(ref, base)).map(([ref]) => ref));
  const written = new Set(refsWithBase.map(([ref]) => ref));
  return {
    find: (ref, pointer) => findFrom(ref, baseAt.get(pointer) ?? fileAddress),
    declares: (ref) => written.has(ref) && !undeclared.has(ref),
  };
}

function absolute(ref: string, base: string): string | undefined {
  const { path } = parseRef(ref);
  if (path === '') return base;
  return URL.canParse(path, base) ? new URL(path, base).href : undefined;
}

import { posix } from 'node:path';
import { valueAt } from '../../runtime/values.ts';
import type { Document } from '../text/document.ts';

export function parseRef(ref: string): { path: string; fragment: string } {
  const hash = ref.indexOf('#');
  return hash < 0 ? { path: ref, fragment: '' } : { path: ref.slice(0, hash), fragment: ref.slice(hash + 1) };
}

/** A URL without its fragment, which names a whole file. */
export function addressOf(url: URL): string {
  return parseRef(url.href).path;
}

/** The URI that an OpenAPI 3.2 document gives itself. */
export function selfOf({ value, url }: Document): URL | undefined {
  const self = valueAt(value, ['$self']);
  return typeof self === 'string' && URL.canParse(self, url.href) ? new URL(self, url) : undefined;
}

/** The address of the file that a `$ref` names. */
export function targetAddress(
  ref: string,
  from: Document,
  isKnown: (address: string) => boolean,
): string | undefined {
  const path = parseRef(ref).path.replaceAll('\\', '/');
  const self = selfOf(from);
  const base = self && URL.canParse(path, self.href) ? self : from.url;
  if (!URL.canParse(path, base.href)) return undefined;
  const target = new URL(path, base);
  const isNeighbour = target.protocol === base.protocol && target.host === base.host;
  if (base === from.url || !isNeighbour || isKnown(target.href)) return target.href;

  // `$self` is a name, not a place: what is named beside it is looked for beside the file that was read.
  const way = posix.relative(posix.dirname(`${base.pathname}_`), target.pathname);
  return new URL(`./${way}${target.search}`, from.url).href;
}

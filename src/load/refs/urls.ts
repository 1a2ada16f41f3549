export function parseRef(ref: string): { path: string; fragment: string } {
  const hash = ref.indexOf('#');
  return hash < 0 ? { path: ref, fragment: '' } : { path: ref.slice(0, hash), fragment: ref.slice(hash + 1) };
}

/** A URL without its fragment, which names a whole file. */
export function addressOf(url: URL): string {
  return parseRef(url.href).path;
}

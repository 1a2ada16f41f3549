/** What HTTP allows as the name of a header or a method. */
export const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

/** The lower-case name and the value in `Name: value`, unless it has no such name. */
export function splitHeaderLine(line: string): [name: string, value: string] | undefined {
  const colon = line.indexOf(':');
  const name = line.slice(0, Math.max(colon, 0)).trim().toLowerCase();
  return HTTP_TOKEN.test(name) ? [name, line.slice(colon + 1).trim()] : undefined;
}

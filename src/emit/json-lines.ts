// JSON with one element a line: nearly as small as compact JSON, and a diff shows which element changed.

function enclosed(open: string, lines: string[], close: string, indent: string): string {
  if (lines.length === 0) return open + close;
  return `${open}\n${indent}  ${lines.join(`,\n${indent}  `)}\n${indent}${close}`;
}

export function jsonArrayLines(items: unknown[]): string {
  const lines = items.map((item) => JSON.stringify(item));
  return enclosed('[', lines, ']', '');
}

export function jsonObjectLines(entries: Iterable<[string, unknown]>, indent = ''): string {
  const lines = Array.from(entries, ([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`);
  return enclosed('{', lines, '}', indent);
}

import type { Position } from '../../model/location.ts';

/** The offset at which each line starts. */
export function lineStarts(text: string): number[] {
  // Only old Macs end a line with a lone CR, and looking for one character is several times faster.
  const lines = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
  const starts = [0];
  for (let end = lines.indexOf('\n'); end >= 0; end = lines.indexOf('\n', end + 1)) starts.push(end + 1);
  return starts;
}

export function positionsAt(text: string, offsets: number[]): Position[] {
  const starts = lineStarts(text);
  const found = new Map<number, Position>();
  let line = 1;
  for (const offset of offsets.toSorted((a, b) => a - b)) {
    while ((starts[line] ?? Number.POSITIVE_INFINITY) <= offset) line += 1;
    found.set(offset, { line, column: offset - (starts[line - 1] ?? 0) + 1 });
  }
  return offsets.map((offset) => found.get(offset) ?? { line: 1, column: 1 });
}

export function positionAt(text: string, offset: number): Position | undefined {
  return positionsAt(text, [offset])[0];
}

import { isAbsolute } from 'node:path';
import { InputError } from '../../model/diagnostic.ts';
import { displayPath, type Position } from '../../model/location.ts';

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

/** An error in the `file:line:column: cause` form that editors and terminals link. */
export function fileError(file: string, cause: string, position?: Position): InputError {
  const place = position ? `:${position.line}:${position.column}` : '';
  const shown = displayPath(file);
  const isElsewhere = isAbsolute(file) && shown.startsWith('..');
  return new InputError(`${isElsewhere ? file : shown}${place}: ${cause}`);
}

/** What comes along, often unseen, when text is pasted or saved. */
const HIDDEN_CAUSES: [RegExp, string][] = [
  [/\0/, 'the line has zero bytes, so it is not UTF-8 text. Save it as UTF-8'],
  [/^\s*```/, 'the line is a Markdown code fence. Remove it'],
  [/^(<{7}|={7}|>{7})/, 'the line marks a merge conflict'],
  [/(^ *|:)\u00A0/, 'the line has a no-break space (U+00A0) in place of a space'],
  [/^\s*[“”]|:\s*[“”]/, 'the line has curly quotes in place of straight ones'],
];

export function syntaxError(
  file: string,
  text: string,
  offset: number,
  language: string,
  reason: string,
): InputError {
  const position = positionAt(text, offset);
  const lineStart = offset - (position?.column ?? 1) + 1;
  const [line = ''] = text.slice(lineStart, lineStart + 500).split(/[\r\n]/, 1);
  const cause = HIDDEN_CAUSES.find(([sign]) => sign.test(line))?.[1] ?? reason;
  return fileError(file, `it is not valid ${language}: ${cause}`, position);
}

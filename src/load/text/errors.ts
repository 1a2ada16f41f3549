import { isAbsolute } from 'node:path';
import { InputError } from '../../model/diagnostic.ts';
import type { Position } from '../../model/location.ts';
import { displayPath } from '../../model/location.ts';
import { positionAt } from './position.ts';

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

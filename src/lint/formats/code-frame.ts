import { lineStarts } from '../../load/text/position.ts';
import type { Position } from '../../model/location.ts';
import { clip, printable } from '../../runtime/text.ts';

export interface FrameLine {
  number: number;
  text: string;
  /** On the finding's own line: the part of `text` to underline. */
  mark?: { start: number; length: number };
}

const LINES_BEFORE = 1;
const LINES_AFTER = 1;
/** Characters kept before the mark when a line has to be cut on its left. */
const LEAD = 30;

function shown(text: string): string {
  return printable(text.replaceAll('\t', '  '));
}

/** Cuts frames from one file. A frame is at most `width` wide, however long the file's lines are. */
export function frameCutter(text: string, width: number): (position: Position) => FrameLine[] {
  const starts = lineStarts(text);
  if (starts.at(-1) !== text.length) starts.push(text.length);

  return ({ line, column }) => {
    const from = column > width - LEAD ? column - 1 - LEAD : 0;
    const frame: FrameLine[] = [];
    const last = Math.min(line + LINES_AFTER, starts.length - 1);
    for (let number = Math.max(line - LINES_BEFORE, 1); number <= last; number++) {
      const whole = text.slice(starts[number - 1], starts[number]);
      const opening = from > 0 ? '…' : '';
      // One more than fits, so that a line that is too long shows as cut.
      const visible = clip(opening + shown(whole.slice(from, from + width + 1).trimEnd()), width);
      const start = opening.length + shown(whole.slice(from, column - 1)).length;
      const length = /^("[^"]*"|[^\s:,]+)/.exec(visible.slice(start))?.[0].length ?? 1;
      frame.push({ number, text: visible, mark: number === line ? { start, length } : undefined });
    }
    return frame;
  };
}

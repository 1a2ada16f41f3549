import { ToolError } from '../errors.ts';
import type { ReplyPlan } from '../plan/reply.ts';
import { checkFields, selectFields } from '../query/select.ts';
import { fittedResult } from '../results/fit.ts';
import { sizeOf } from '../results/measure.ts';
import { partAt } from '../results/parts.ts';
import { clip } from '../text.ts';
import type { ToolCall, ToolResult } from '../tools/tool.ts';
import { isObject } from '../values.ts';
import type { Data } from './decode.ts';
import { CONVERTED, mayHoldFiles } from './file-fields.ts';
import { STREAM_NOTE } from './listening.ts';
import { withoutIndexes } from './strings.ts';
import { Cursors, changed, type View } from './view.ts';

interface DataReading {
  plan: ReplyPlan;
  view: View;
  call: ToolCall;
  cutShort?: boolean;
}

const PARTS_NOTE =
  'This is one part of a long reply. Pass next_cursor as cursor, with the same arguments, for the next.';

export async function presentData(data: Data, reading: DataReading): Promise<ToolResult> {
  const { view, call, cutShort } = reading;
  const { maxResultChars } = call.limits;
  if (view.pages || view.sheet || view.read_as === 'image') {
    throw new ToolError(
      'This reply is data, not a document. To read a file that it links to, name it in read_file.',
    );
  }
  const notes = [...(cutShort ? [STREAM_NOTE] : []), ...(data.notes ?? [])];
  const { value, json } = await shownOf(data.value, reading);

  if (view.find) {
    const { matchesPart, searchableData } = await import('./find.ts');
    const searchable = searchableData(value, notes);
    return fittedResult(matchesPart(searchable, view.find, view, maxResultChars), maxResultChars);
  }
  // A stream can't be read twice, so it has no cursor.
  if (cutShort) {
    const arrived = Array.isArray(value) ? { items: value, complete: false } : value;
    return fittedResult(arrived, maxResultChars, { notes });
  }
  const texts = [json, ...notes];
  if (!view.resume && texts.join('\n').length <= maxResultChars) return { texts };
  return longResult(value, new Cursors('parts', json, view), notes, reading);
}

/** What is to be shown, with its secrets masked before anything is cut. A large value is serialised only once. */
async function shownOf(whole: unknown, reading: DataReading): Promise<{ value: unknown; json: string }> {
  const wholeJson = JSON.stringify(whole);
  const value = await narrowed(whole, mayHoldFiles(wholeJson, reading.plan), reading);
  const unmasked = value === whole ? wholeJson : JSON.stringify(value);
  const json = reading.call.redact(unmasked);
  return { value: json === unmasked ? value : JSON.parse(json), json };
}

/** The selected fields, with the files among them as text. */
async function narrowed(
  value: unknown,
  hasFiles: boolean,
  { plan, view, call }: DataReading,
): Promise<unknown> {
  const select = (from: unknown): unknown => {
    const paths = view.select;
    if (!paths) return from;
    checkFields(paths, [from], plan.schema, call.schemas);
    return Array.isArray(from) ? from.map((row) => selectFields(row, paths)) : selectFields(from, paths);
  };
  if (view.read_as === 'raw' || !hasFiles) return select(value);

  const { embeddedFiles, withDocuments } = await import('./embedded.ts');
  const files = embeddedFiles(value, plan.schema, call.schemas);
  if (files.length === 0) return select(value);
  if (view.find || view.select?.some((path) => path.includes(CONVERTED))) {
    return select(await withDocuments(value, files, call));
  }
  const isSelected = ({ path }: { path: string[] }) => {
    const dotted = `${withoutIndexes(path).join('.')}.`;
    return view.select?.some((selected) => dotted.startsWith(`${selected}.`)) ?? true;
  };
  const { withFileParts } = await import('./present-document.ts');
  return withFileParts(select(value), files.filter(isSelected), call);
}

/** An object is first shown shortened. A list or a single field comes in parts at once. */
function longResult(
  value: unknown,
  cursors: Cursors,
  notes: string[],
  { view, call }: DataReading,
): ToolResult {
  const { maxResultChars } = call.limits;

  const start = cursors.start();
  if (!view.resume && isObject(value) && Object.keys(value).length > 1) {
    const advice = `Name a field in select, or read all in parts with cursor: "${cursors.to(start)}"`;
    return fittedResult(value, maxResultChars, { notes, advice });
  }

  const note = clip([PARTS_NOTE, ...(view.resume ? [] : notes)].join('\n'), Math.floor(maxResultChars / 4));
  const part = partAt(value, start, (frame, position) => {
    return maxResultChars - note.length - 1 - sizeOf({ ...frame, next_cursor: cursors.to(position) });
  });
  if (!part) throw changed();
  const { next, ...shown } = part;
  return fittedResult({ ...shown, next_cursor: next && cursors.to(next) }, maxResultChars, {
    notes: next ? [note] : [],
  });
}

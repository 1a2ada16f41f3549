import { ToolError } from '../errors.ts';
import { fitValue } from '../results/fit.ts';
import { clipAsJson, fairShare, sizeOf } from '../results/measure.ts';
import { counted } from '../text.ts';
import type { ToolCall } from '../tools/tool.ts';
import { fitNotes, largestThatFits } from './coverage.ts';
import type { BatchEntry, BatchResult } from './types.ts';

/** Room for a result's counts and a short note. */
const FRAME_CHARS = 200;
/** With less room than this, shortened data or a shortened error would say nothing. */
const LEAST_USEFUL_CHARS = 60;

function mostOutcomes(outcome: BatchEntry['outcome'], maxResultChars: number): number {
  return Math.max(Math.floor((maxResultChars - FRAME_CHARS) / (sizeOf({ outcome }) + 1)), 1);
}

function tooMany(most: number): ToolError {
  const limit = counted(most, 'element');
  return new ToolError(
    `each has more elements than one result can report on. Send at most ${limit} in a call.`,
  );
}

/** Refuses a batch whose outcomes can't fit. A write's must fit however it goes, as it can't be run again. */
export function checkBatchSize(size: number, isRead: boolean, maxResultChars: number): void {
  const safe = mostOutcomes('not_attempted', maxResultChars);
  if (size > (isRead ? mostOutcomes('done', maxResultChars) : safe)) throw tooMany(safe);
}

/** The result, within the budget. Data is shortened first and evenly, then errors, and never an outcome. */
export function batchResult(entries: BatchEntry[], notes: string[], call: ToolCall): BatchResult {
  const { maxResultChars } = call.limits;
  const count = (wanted: BatchEntry['outcome']) => entries.filter(({ outcome }) => outcome === wanted).length;
  const counts = {
    succeeded: count('done'),
    failed: count('failed'),
    unknown: count('unknown') || undefined,
    not_attempted: count('not_attempted') || undefined,
  };
  const resultOf = (results: BatchEntry[], more: string[] = []): BatchResult => {
    return { results, ...counts, notes: fitNotes([...notes, ...more], maxResultChars) };
  };
  const whole = resultOf(entries);
  if (sizeOf(whole) <= maxResultChars) return whole;

  const advice = ['Details were cut to fit. Use select, send fewer, or call the single tool for one.'];
  const withoutData = withoutRepeatedErrors(
    entries.map(({ outcome, status, error }) => ({ outcome, status, error })),
  );
  const hasRoomForErrors = sizeOf(resultOf(withoutData, advice)) <= maxResultChars;
  const sizes = hasRoomForErrors
    ? entries.map(({ data, request }) => sizeOf(data ?? request))
    : withoutData.map(({ error }) => sizeOf(error));
  const shortened = largestThatFits(maxResultChars, (room) => {
    const share = fairShare(sizes, room);
    const results = withoutData.map((entry, index) =>
      hasRoomForErrors
        ? { ...entry, ...payloadWithin(entries[index] ?? entry, share, call) }
        : errorWithin(entry, share),
    );
    return resultOf(results, advice);
  });
  if (sizeOf(shortened) <= maxResultChars) return shortened;

  const bare = { results: entries.map(({ outcome }) => ({ outcome })), ...counts, notes: advice };
  if (sizeOf(bare) > maxResultChars && entries.length > 1)
    throw tooMany(mostOutcomes('not_attempted', maxResultChars));
  return bare;
}

/** An error that is the same as the one before it is not spelled out again. */
function withoutRepeatedErrors(entries: BatchEntry[]): BatchEntry[] {
  return entries.map((entry, index) => {
    return entry.error === entries[index - 1]?.error ? { ...entry, error: undefined } : entry;
  });
}

function payloadWithin(
  { data, request }: BatchEntry,
  share: number,
  { redact }: ToolCall,
): Partial<BatchEntry> {
  const payload = data ?? request;
  if (payload === undefined || (share < LEAST_USEFUL_CHARS && sizeOf(payload) > share)) return {};
  const { value } = fitValue(payload, share, { redact });
  return data === undefined ? { request: value } : { data: value };
}

function errorWithin(entry: BatchEntry, share: number): BatchEntry {
  if (entry.error === undefined || sizeOf(entry.error) <= share) return entry;
  return {
    ...entry,
    error: share < LEAST_USEFUL_CHARS ? undefined : clipAsJson(entry.error, share),
  };
}

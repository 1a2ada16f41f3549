import { createParser } from 'eventsource-parser';
import { parseJson } from '../../json.ts';
import type { Content } from '../content.ts';
import type { Data } from '../decode.ts';
import { UnreadableError } from '../limits.ts';

/** RFC 7464 puts one before each value. */
const RECORD_SEPARATOR = '\x1e';

export function readJsonLines(text: string, { cutShort }: Content): Data {
  const lines = text.replaceAll(RECORD_SEPARATOR, '').split('\n');
  const values: unknown[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const value = parseJson(line);
    if (value !== undefined) values.push(value);
    else if (!cutShort || index < lines.length - 1) return wholeJson(text, index + 1);
  }
  return { kind: 'data', value: values, format: 'ndjson' };
}

/** One indented value is often sent under the label of a stream. */
function wholeJson(text: string, badLine: number): Data {
  const value = parseJson(text);
  if (value !== undefined) return { kind: 'data', value, format: 'json' };
  throw new UnreadableError(`The reply should hold one JSON value a line, but line ${badLine} is not JSON.`);
}

/** Server-sent events, each with its data parsed if that is JSON. */
export function readEvents(text: string, { cutShort }: Content): Data {
  const events: unknown[] = [];
  const parser = createParser({
    onEvent: ({ event, id, data }) => events.push({ event, id, data: parseJson(data) ?? data }),
    onError: ({ line }) => {
      if (events.length > 0 || line === undefined) return;
      throw new UnreadableError('The reply is not a stream of server-sent events.');
    },
  });
  // A stream that has ended may lack the blank line after its last event.
  parser.feed(cutShort ? text : `${text}\n\n`);
  return { kind: 'data', value: events, format: 'events' };
}

import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

export const streamingResponse: Rule = {
  id: 'streaming-response',
  severity: 'warning',
  category: 'payloads',
  title: 'A reply comes only as a stream',
  why: 'A tool call has one result, so an agent waits on an open stream until the call times out.',
  fix: 'Also offer a plain reply that ends, such as the events since a cursor.',
  when: 'The successful reply is a stream, such as server-sent events, and no plain reply is offered beside it.',
  examples: {
    failing: `
      paths:
        /status:
          get:
            responses:
              200:
                description: The status, as it changes
                content:
                  text/event-stream: {schema: {type: string}}`,
    passing: `
      paths:
        /status:
          get:
            responses:
              200:
                description: The status, now or as it changes
                content:
                  application/json: {schema: {type: object}}
                  text/event-stream: {schema: {type: string}}`,
  },
  checkOperation({ reply }) {
    const { format, mediaType } = reply.value;
    if (format !== 'stream') return undefined;
    return { message: `Replies only with a stream${mediaType ? ` (${quoted(mediaType)})` : ''}.` };
  },
};

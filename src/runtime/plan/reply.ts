import type { Schema } from '../schema/schema.ts';

/** The successful reply that the spec declares. What arrives has the last word. */
export interface ReplyPlan {
  format:
    | 'json'
    | 'xml'
    | 'csv'
    | 'ndjson'
    | 'text'
    | 'html'
    | 'document'
    | 'image'
    | 'binary'
    | 'stream'
    | 'unknown';
  /** The media type to ask for. */
  mediaType?: string;
  schema?: Schema;
}

import { isJsonType } from '../../runtime/http/media-types.ts';
import type { ReplyPlan } from '../../runtime/plan/reply.ts';
import { proseAffirms } from '../prose.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

const KINDS: Partial<Record<ReplyPlan['format'], string>> = {
  document: 'a document',
  image: 'an image',
  binary: 'raw bytes',
};

/** Generated specs declare any raw reply as bytes, and only the description tells that it is text. */
const TEXT_IN_PROSE = /\b(html|json|xml|csv|text) (content|format)\b|\b(application\/json|text\/\w+)\b/i;

export const binaryResponse: Rule = {
  id: 'binary-response',
  severity: 'error',
  category: 'payloads',
  title: 'A reply comes only as bytes',
  why: 'A model reads text. Raw bytes reach it as noise or as base64, which fills its context and tells it nothing.',
  fix: 'Offer the same content as JSON, Markdown or plain text too, or return a link to the file.',
  when: 'The successful reply is a document, an image or other bytes, and no readable media type is offered beside it.',
  shim: {
    tool: 'own',
    does: 'turns PDF, Word and Excel files into text that can be searched, and describes other files',
    caveat: 'The whole file is still downloaded, and a scan has no text to give.',
  },
  examples: {
    failing: `
      paths:
        /invoice:
          get:
            responses:
              200:
                description: The latest invoice
                content:
                  application/pdf: {schema: {type: string, format: binary}}`,
    passing: `
      paths:
        /invoice:
          get:
            responses:
              200:
                description: The latest invoice
                content:
                  application/pdf: {schema: {type: string, format: binary}}
                  text/markdown: {schema: {type: string}}`,
  },
  checkOperation({ operation, reply }) {
    const { format, mediaType } = reply.value;
    const kind = KINDS[format];
    if (!kind) return undefined;
    const isUnspecific = mediaType === undefined || mediaType === 'application/octet-stream';
    if (isUnspecific && operation.method === 'GET' && proseAffirms(operation, TEXT_IN_PROSE))
      return undefined;
    // Specs often leave a file under the media type of their other replies.
    const named = mediaType && !isJsonType(mediaType) ? ` (${quoted(mediaType)})` : '';
    return {
      message: `Replies only with ${kind}${named}.`,
      // A description of a picture, a recording or an archive is not its content.
      beyondShim: format === 'image' || /^(audio|video|font)\/|zip|tar\b|compressed/.test(mediaType ?? ''),
    };
  },
};

import { inputsOf } from '../../analysis/collections/inputs.ts';
import type { OperationFacts } from '../../analysis/facts.ts';
import type { Api } from '../../model/api.ts';
import { isJsonType, UNKNOWN_BYTES } from '../../runtime/http/media-types.ts';
import type { ReplyPlan } from '../../runtime/plan/reply.ts';
import { shapeOf } from '../../runtime/schema/flatten.ts';
import { affirmations } from '../prose.ts';
import type { Rule } from '../rule.ts';
import { quoted } from '../wording.ts';

const KINDS: Partial<Record<ReplyPlan['format'], string>> = {
  document: 'a document',
  image: 'an image',
  binary: 'raw bytes',
};

/** Generated specs declare any raw reply as bytes, and only the description tells that it is text. */
const TEXT_IN_PROSE = /\b(html|json|xml|csv|text) (content|format)\b|\b(application\/json|text\/\w+)\b/i;
const FILE_IN_NAMES =
  /download|(?<!pro)file|export|attachment|document|image|photo|logo|pdf|zip|archive|binary/i;
const TEXT_FORMAT = /^(json|xml|csv|html|te?xt|markdown|md)$/i;

/** Whether an input such as `format` asks for a readable form that the reply's media types leave out. */
function takesTextFormat({ operation, body }: OperationFacts, { schemas }: Api): boolean {
  const inputs = inputsOf(operation, body, schemas);
  return inputs.some(
    ({ name, schema }) =>
      /format|output/.test(name) && schema.enum?.some((choice) => TEXT_FORMAT.test(String(choice))),
  );
}

/** Whether the spec calls a reply bytes in one place, and text in another. */
function isDescribedAsText({ operation, reply }: OperationFacts, api: Api): boolean {
  const { method, path, operationId, summary, description } = operation;
  const { mediaType = UNKNOWN_BYTES, schema = {} } = reply.value;
  if (isJsonType(mediaType)) {
    // Specs often leave a file under the media type of their other replies, as Swagger 2.0's `produces` invites.
    const names = [path, operationId, summary, description].join();
    return /json/i.test(names) || !(api.specVersion.startsWith('2') || FILE_IN_NAMES.test(names));
  }
  if (mediaType !== UNKNOWN_BYTES) return false;
  if (shapeOf(schema, api.schemas).properties) return true;
  return method === 'GET' && affirmations(operation, TEXT_IN_PROSE).some((said) => !/error|fail/i.test(said));
}

export const binaryResponse: Rule = {
  id: 'binary-response',
  severity: 'error',
  category: 'payloads',
  title: 'A reply comes only as bytes',
  why: 'A model reads text. Raw bytes reach it as noise or as base64, which fills its context and tells it nothing.',
  fix: 'Offer the same content as JSON, Markdown or plain text too, or return a link to the file.',
  when: 'The successful reply is a document, an image or other bytes, and no readable media type or `format` is offered beside it.',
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
  checkOperation(operationFacts, { facts: { api } }) {
    const { format, mediaType } = operationFacts.reply.value;
    const kind = KINDS[format];
    if (!kind || isDescribedAsText(operationFacts, api) || takesTextFormat(operationFacts, api))
      return undefined;
    const named = mediaType && !isJsonType(mediaType) ? ` (${quoted(mediaType)})` : '';
    return {
      message: `Replies only with ${kind}${named}.`,
      // A description of a picture, a recording or an archive is not its content.
      beyondShim: format === 'image' || /^(audio|video|font)\/|zip|tar\b|compressed/.test(mediaType ?? ''),
    };
  },
};

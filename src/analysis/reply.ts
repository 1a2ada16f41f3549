import type { Api, Content, Operation, Response } from '../model/api.ts';
import { formatOf } from '../runtime/documents/media-types.ts';
import { essenceOf } from '../runtime/http/media-types.ts';
import type { ReplyFormat, ReplyPlan } from '../runtime/plan/reply.ts';
import { flatten } from '../runtime/schema/flatten.ts';
import { typeOf } from '../runtime/schema/keywords.ts';
import type { Schema } from '../runtime/schema/schema.ts';
import type { Fact } from './facts.ts';

/** What a model reads best comes first. */
const PREFERENCE: ReplyFormat[] = [
  'json',
  'ndjson',
  'xml',
  'csv',
  'text',
  'html',
  'stream',
  'document',
  'image',
  'binary',
  'unknown',
];

/** With the schema of an object or a list, these are careless labels for JSON. */
const VAGUE = /^text\/(plain|html)$/;
const SURELY_BYTES = /^(audio|video|font)\/|octet-stream|zip|tar$|protobuf|binary|download/;

/** Chooses, of the forms in which an operation can reply, the one to ask for. */
export function chooseReply(operation: Operation, api: Api): Fact<ReplyPlan> {
  const offers = successOf(operation)?.contents.map((content) => planOf(content, api)) ?? [];
  const [best] = offers.sort((a, b) => rankOf(a) - rankOf(b));
  if (!best) return { value: { format: 'unknown' }, basis: 'inference', evidence: 'declares no reply body' };
  return { value: best, basis: 'inference', evidence: `replies with ${best.mediaType ?? 'any media type'}` };
}

function successOf({ responses }: Operation): Response | undefined {
  const successes = responses.filter(({ status }) => status.startsWith('2'));
  if (successes.length === 0) return responses.find(({ status }) => status === 'default');
  return successes
    .sort((a, b) => a.status.localeCompare(b.status))
    .find(({ contents }) => contents.length > 0);
}

function planOf({ mediaType, schema }: Content, api: Api): ReplyPlan {
  const format = declaredFormat(essenceOf(mediaType), schema ? flatten(schema, api.schemas) : {});
  const plan: ReplyPlan = { format };
  if (/^[^*]+\/[^*]+$/.test(mediaType)) plan.mediaType = mediaType;
  if (schema) plan.schema = schema;
  return plan;
}

function declaredFormat(mediaType: string, shape: Schema): ReplyFormat {
  if (mediaType === 'pdf') return 'document';
  if (mediaType === 'image/svg+xml') return 'text';
  const labelled = mediaType.includes('/') ? formatOf(mediaType) : 'unknown';
  if (shape.format === 'binary') return labelled === 'json' || labelled === 'unknown' ? 'binary' : labelled;

  const type = typeOf(shape);
  const isUnfamiliar = labelled === 'binary' && !SURELY_BYTES.test(mediaType);
  const isStructured = type === 'object' || type === 'array' || shape.anyOf !== undefined;
  if (isStructured && (isUnfamiliar || labelled === 'unknown' || VAGUE.test(mediaType))) return 'json';
  return isUnfamiliar && type === 'string' && !shape.format ? 'text' : labelled;
}

/** Within a format, plain JSON comes first, then a label that means what it says. */
function rankOf({ format, mediaType = '' }: ReplyPlan): number {
  const flaws = Number(essenceOf(mediaType) !== 'application/json') + Number(formatOf(mediaType) !== format);
  return PREFERENCE.indexOf(format) * 3 + flaws;
}

import type { Api, Content, Operation, Response } from '../model/api.ts';
import { formatOf } from '../runtime/documents/media-types.ts';
import { essenceOf } from '../runtime/http/media-types.ts';
import type { ReplyFormat, ReplyPlan } from '../runtime/plan/reply.ts';
import { flatten, typeOf } from '../runtime/schema/flatten.ts';
import type { Fact } from './facts.ts';
import { filesIn } from './reply-files.ts';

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

/** Declared with the schema of an object or a list, these are JSON under a careless label. */
const VAGUE = /^(\*\/\*|application\/\*|text\/plain|text\/html|)$/;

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
  const shape = schema ? flatten(schema, api.schemas) : {};
  const type = typeOf(shape);
  let format = formatOf(mediaType);
  if (shape.format === 'binary' && (format === 'json' || format === 'unknown')) format = 'binary';
  else if (VAGUE.test(essenceOf(mediaType)) && (type === 'object' || type === 'array' || shape.anyOf))
    format = 'json';

  const plan: ReplyPlan = { format };
  if (!mediaType.includes('*')) plan.mediaType = mediaType;
  if (!schema) return plan;
  const files = format === 'json' || format === 'xml' ? filesIn(schema, api.schemas) : [];
  return { ...plan, schema, ...(files.length > 0 && { files }) };
}

/** Within a format, plain JSON comes first, then a label that means what it says. */
function rankOf({ format, mediaType = '' }: ReplyPlan): number {
  const flaws = Number(essenceOf(mediaType) !== 'application/json') + Number(formatOf(mediaType) !== format);
  return PREFERENCE.indexOf(format) * 3 + flaws;
}

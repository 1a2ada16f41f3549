import { isUtf8 } from 'node:buffer';
import { RequestError } from '../errors.ts';
import { parseJson } from '../json.ts';
import type { Limits } from '../options/run-options.ts';
import { clip, counted } from '../text.ts';
import { isObject } from '../values.ts';
import type { Secrets } from './auth/secrets.ts';
import type { Breakdown } from './exchange.ts';
import { http } from './node-http.ts';
import type { Hop } from './redirects.ts';
import { isRateLimited, retryAfterMs } from './retry.ts';
import type { Reply } from './types.ts';

const MAX_QUOTED_CHARS = 700;
const MESSAGE_KEY = /^(error|message|msg|detail|title|reason|description|code|fault)/i;
const UNKNOWN_OUTCOME = 'The outcome is unknown: the write may have happened, so check before you repeat it.';
const MARKUP = /<(script|style|svg)\b[\s\S]*?(<\/\1>|$)|<[^<>]*>/gi;
const ASCII_REFERENCE = /&(?:amp|#(0*\d{2,3}|x0*[\da-f]{2}));/gi;
const UNTRUSTED = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

const ADVICE: Record<number, string> = {
  400: 'Correct the arguments and call again.',
  403: "The server's credential may lack the right to do this.",
  404: 'Check the ids in the arguments. If every call fails so, check --base-url.',
  405: 'The API does not offer this operation here.',
  407: 'A proxy wants a login. Put it in the proxy variable, as http://user:password@host.',
  409: "It conflicts with the item's present state. Read the item before you try again.",
  410: 'It is gone for good.',
  412: 'The item has changed. Read it again first.',
  413: 'Send less at once.',
  422: 'Correct the arguments and call again.',
};

/** What the API said, short and on one line. Secrets are masked first, so that none is cut in half. */
export function quoteReply({ bytes, headers }: Reply, secrets: Secrets): string {
  if (bytes.includes(0)) return '';
  const text = bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1').trim();
  const json = parseJson(text);
  // Writing JSON anew also undoes the escapes that would hide a secret.
  const plain =
    json === undefined
      ? text
      : JSON.stringify(json, text.length > MAX_QUOTED_CHARS ? messageFirst : undefined);
  const masked = secrets.redactFully(plain);
  const isPage = masked.startsWith('<') && !/xml/.test(headers['content-type'] ?? '');
  const stripped = isPage ? masked.replace(MARKUP, ' ') : masked;
  // Character references can hide a secret too.
  const words = secrets.redactFully(stripped.replace(ASCII_REFERENCE, characterOf));
  return clip(words.replace(/[\s\p{Cc}]+/gu, ' ').trim(), MAX_QUOTED_CHARS);
}

function characterOf(_reference: string, code?: string): string {
  return code ? String.fromCharCode(Number(`0${code}`)) : '&';
}

/** Long JSON errors often lead with a stack trace or an echo of the request. */
function messageFirst(_key: string, value: unknown): unknown {
  if (!isObject(value)) return value;
  const rank = ([key]: [string, unknown]) => (MESSAGE_KEY.test(key) ? 0 : 1);
  return Object.fromEntries(Object.entries(value).sort((one, other) => rank(one) - rank(other)));
}

/** The error for a reply that is not a success. `authAdvice` is what to say of credentials, if anything. */
export function refusal(reply: Reply, hop: Hop, secrets: Secrets, authAdvice?: string): RequestError {
  const { status } = reply;
  // Some frameworks only find that they can't spell a reply (406) once they have done the work.
  const mayBeDone = (status >= 500 && status !== 501) || status === 406 || status < 400;
  const isUnknown = hop.followsWrite || (!hop.isRead && mayBeDone);
  const speaker = hop.isForeign
    ? `The API redirected to ${hop.request.origin}, which gets no credential and`
    : 'The API';
  const quoted = quoteReply(reply, secrets);
  const summary = `${speaker} answered ${status} ${http.STATUS_CODES[status] ?? ''}`.trimEnd();
  const advice = isUnknown ? UNKNOWN_OUTCOME : adviceFor(reply, authAdvice);
  const message = `${summary}${quoted ? `: ${quoted}` : '.'}${advice ? `\n${advice}` : ''}`;
  return new RequestError(message, isUnknown ? 'unknown' : 'failed', status);
}

function adviceFor(reply: Reply, authAdvice: string | undefined): string | undefined {
  const waitMs = retryAfterMs(reply);
  const when = waitMs ? `in ${Math.ceil(waitMs / 1000)} s` : 'later';
  if (isRateLimited(reply)) return `It is limiting the rate of requests. Try again ${when}.`;
  if (reply.status >= 500) return `The fault is on the API's side. Try again ${when}.`;
  return authAdvice ?? ADVICE[reply.status];
}

export function describeBreakdown({ fault, cause, sent }: Breakdown, origin: string, limits: Limits): string {
  if (fault === 'timeout') {
    const advice = sent ? 'Ask for less, or raise --timeout.' : 'Check --base-url and the proxy variables.';
    return `The request to ${origin} timed out after ${limits.timeout} s. ${advice}`;
  }
  if (fault === 'tooLarge') {
    return `The reply is larger than the limit of ${counted(limits.maxResponseBytes, 'byte')} (--max-response-bytes). Ask for less.`;
  }
  const detail = clip(cause?.message.trim() || cause?.code || 'no cause given', 200);
  if (fault === 'encoding') return `The reply's compression is damaged (${detail}).`;
  if (sent) return `The connection to ${origin} broke before the whole reply came (${detail}).`;
  const advice = UNTRUSTED.test(cause?.code ?? '')
    ? 'If a private authority signed its certificate, name it with --ca-file.'
    : 'Check that the API is running, and --base-url.';
  return `Could not reach ${origin} (${detail}). ${advice}`;
}

/** What a request that got no whole reply means for the API's data. */
export function consequenceOf({ sent, status }: Pick<Breakdown, 'sent' | 'status'>, hop: Hop) {
  if (!hop.followsWrite && (hop.isRead || !sent)) return { outcome: 'failed' as const, note: '' };
  const wasAccepted = status !== undefined && status < 300 && !hop.followsWrite;
  const accepted = `The API had answered ${status}, so don't repeat the write. Its result is unknown.`;
  return { outcome: 'unknown' as const, note: ` ${wasAccepted ? accepted : UNKNOWN_OUTCOME}` };
}

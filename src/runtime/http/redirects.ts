import { RequestError } from '../errors.ts';
import { clip } from '../text.ts';
import type { Secrets } from './auth/secrets.ts';
import { isLocalAddress, isLoopback, parseHttpUrl } from './hosts.ts';
import type { Reply } from './types.ts';
import { piecesOfUrl, urlOf, type WireRequest } from './wire.ts';

/** One of the requests that it takes to get a reply. */
export interface Hop {
  request: WireRequest;
  /** Whether it changes nothing, and so may be repeated. */
  isRead: boolean;
  /** It has left the API's origin, and gets no secret from here on. */
  isForeign?: boolean;
  /** It fetches the outcome of a write that the API has taken. */
  followsWrite?: boolean;
  redirects?: number;
}

const MAX_REDIRECTS = 10;
const HEADERS_FOR_ANYONE = ['accept', 'accept-encoding', 'user-agent', 'range'];
const LOGIN_PAGE = /\/(log[-_]?[io]n|sign[-_]?in|sso)(\.(php|aspx?|jsp|html?|do|action|cgi))?\/?$/i;
const IF_MOVED = 'If the API has moved, change --base-url.';

export function isRedirect({ status, headers }: Reply): boolean {
  return [301, 302, 303, 307, 308].includes(status) && headers.location !== undefined;
}

/** The request that a redirect asks for. It throws if that can't safely be sent. */
export function nextHop(hop: Hop, { status, headers }: Reply, secrets: Secrets): Hop {
  const { request, isRead, redirects = 0 } = hop;
  const url = parseHttpUrl(secrets.withoutSecrets(headers.location ?? ''), urlOf(request));
  // 301, 307 and 308 say that the request belongs elsewhere. After 302 and 303 it may have been carried out.
  const followsWrite = hop.followsWrite || (!isRead && (status === 302 || status === 303));
  const refuse = (reason: string) => {
    const where = url ? clip(secrets.redact(url.origin + url.pathname), 200) : 'an address that is not http';
    const doubt = followsWrite ? ' The outcome of the write is unknown: check before you repeat it.' : '';
    const message = `The API answered ${status}, a redirect to ${where}, which was not followed: ${reason}${doubt}`;
    return new RequestError(message, followsWrite ? 'unknown' : 'failed', status);
  };
  if (!url) throw refuse('only http and https are.');

  const hasMoved = status === 301 || (status === 302 && onlyRespells(url, request));
  // A browser would turn the write into a GET, whose success would pass for the write's.
  if (hasMoved && !isRead) throw refuse(`a write is not sent twice. ${IF_MOVED}`);
  const pointsToResult = !hasMoved && status < 307 && !isSafeMethod(request.method);
  const next: Hop = {
    request: { ...(pointsToResult ? asGet(request) : request), ...piecesOfUrl(url) },
    // A GET that changes things stays a write wherever it is sent on to.
    isRead: isRead || pointsToResult,
    isForeign: hop.isForeign || url.origin !== request.origin,
    followsWrite,
    redirects: redirects + 1,
  };
  const objection = objectionTo(url, next, request, secrets);
  if (objection) throw refuse(objection);
  if (next.isForeign) next.request.headers = headersForAnyone(next.request);
  return next;
}

function isSafeMethod(method: string): boolean {
  return method === 'GET' || method === 'HEAD';
}

/** Whether the URL is the request's own but for its scheme, its host or a slash at its end. */
function onlyRespells(url: URL, { origin, path }: WireRequest): boolean {
  const isSamePath = url.pathname.replace(/\/$/, '') === path.replace(/\/$/, '');
  return isSamePath && url.origin + url.pathname !== origin + path;
}

function asGet(request: WireRequest): WireRequest {
  const { 'content-type': _, ...headers } = request.headers;
  return { ...request, method: 'GET', headers, body: undefined };
}

function headersForAnyone({ headers }: WireRequest): WireRequest['headers'] {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => HEADERS_FOR_ANYONE.includes(name)));
}

function objectionTo(url: URL, next: Hop, previous: WireRequest, secrets: Secrets): string | undefined {
  if ((next.redirects ?? 0) > MAX_REDIRECTS) return `it came after ${MAX_REDIRECTS} others.`;
  if (LOGIN_PAGE.test(url.pathname) && !LOGIN_PAGE.test(previous.path)) {
    return "it is a login page. Check the server's credentials.";
  }
  if (!next.isForeign) return undefined;
  if (next.request.body || !next.isRead) return `it is on another origin. ${IF_MOVED}`;
  const staysOnLoopback = isLoopback(url.hostname) && isLoopback(new URL(previous.origin).hostname);
  if (isLocalAddress(url.hostname) && !staysOnLoopback)
    return 'an API may not send this server to a local address.';
  return secrets.appearIn(url.href) ? 'its URL would carry a credential to another origin.' : undefined;
}

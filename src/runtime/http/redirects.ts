import { RequestError } from '../errors.ts';
import { clip } from '../words.ts';
import type { Secrets } from './auth/secrets.ts';
import { isLocalAddress, parseHttpUrl } from './hosts.ts';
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
const LOGIN_PAGE = /\/(log[-_]?[io]n|sign[-_]?in|sso)\b/i;

export function isRedirect({ status, headers }: Reply): boolean {
  return [301, 302, 303, 307, 308].includes(status) && headers.location !== undefined;
}

/** The request that a redirect asks for. It throws if that can't safely be sent. */
export function nextHop(hop: Hop, { status, headers }: Reply, secrets: Secrets): Hop {
  const { request, isRead, redirects = 0 } = hop;
  const url = parseHttpUrl(secrets.withoutSecrets(headers.location ?? ''), urlOf(request));
  // 301, 307 and 308 say that the request belongs elsewhere. After 302 and 303 it may have been carried out.
  const mayBeDone = hop.followsWrite || (!isRead && (status === 302 || status === 303));
  const refuse = (reason: string) => {
    const where = url ? clip(url.origin + url.pathname, 200) : 'something that is not an http URL';
    const doubt = mayBeDone ? ' The outcome of the write is unknown: check before you repeat it.' : '';
    const message = `The API answered ${status}, a redirect to ${where}, which was not followed: ${reason}${doubt}`;
    return new RequestError(message, mayBeDone ? 'unknown' : 'failed', status);
  };
  if (!url) throw refuse('only http and https are.');
  if (redirects >= MAX_REDIRECTS) throw refuse(`it came after ${MAX_REDIRECTS} others.`);
  if (LOGIN_PAGE.test(url.pathname) && !LOGIN_PAGE.test(request.path)) {
    throw refuse("it is a login page. Check the server's credentials.");
  }

  const isForeign = hop.isForeign || url.origin !== request.origin;
  const isSamePath = url.pathname.replace(/\/$/, '') === request.path.replace(/\/$/, '');
  const hasMoved =
    status === 301 || (status === 302 && isSamePath && (isForeign || url.pathname !== request.path));
  // A browser would turn the write into a GET, whose success would pass for the write's.
  if (!isRead && hasMoved)
    throw refuse('a write is not sent twice. If the API has moved, change --base-url.');
  const becomesGet = request.method !== 'HEAD' && (status === 303 || (status === 302 && !hasMoved));
  const next: WireRequest = { ...request, ...piecesOfUrl(url), headers: { ...request.headers } };
  if (becomesGet) {
    Object.assign(next, { method: 'GET', body: undefined });
    delete next.headers['content-type'];
  }

  if (isForeign) {
    if (next.body || !(isRead || becomesGet)) {
      throw refuse('it is on another origin. If the API has moved, change --base-url.');
    }
    if (isLocalAddress(url.hostname) && !isLocalAddress(new URL(request.origin).hostname)) {
      throw refuse('a remote API may not send this server to a local address.');
    }
    if (secrets.appearIn(url.href)) throw refuse('its URL would carry a credential to another origin.');
    const kept = Object.entries(next.headers).filter(([name]) => HEADERS_FOR_ANYONE.includes(name));
    next.headers = Object.fromEntries(kept);
  }
  // A GET that changes things stays a write wherever it is sent on to.
  const isNowRead = isRead || (becomesGet && request.method !== 'GET');
  return { request: next, isRead: isNowRead, isForeign, followsWrite: mayBeDone, redirects: redirects + 1 };
}

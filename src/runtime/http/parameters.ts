import { isTransportHeader, type WireParameter } from '../plan/request.ts';
import { toJson } from './body/json.ts';
import { isJsonType } from './media-types.ts';
import {
  encodeName,
  encodeUnreserved,
  expand,
  isRecord,
  joinPairs,
  pairsOf,
  percentEncode,
  textOf,
  verbatim,
} from './styles.ts';
import { headerValue, setCookie, type WireRequest, withoutParameter } from './wire.ts';

type Placed = Omit<WireParameter, 'schema'>;

/** Only what RFC 6265 forbids is encoded, because many servers never decode a cookie. */
export function encodeCookie(text: string): string {
  return text.replace(/[^!-~]+|[",;\\]/g, percentEncode);
}

function encodeFormCookie(text: string): string {
  return encodeCookie(text.replaceAll('%', '%25'));
}

/** Puts a value in a query, header or cookie. With `replaces`, it takes the place of any of the same name. */
export function addParameter(
  request: WireRequest,
  parameter: Placed,
  value: unknown,
  replaces: boolean,
): void {
  if (value === undefined || value === null) return;
  const { name } = parameter;
  if (parameter.in === 'query') {
    const pairs = pairsOf(parameter, value, parameter.allowReserved ? encodeUnreserved : percentEncode);
    if (replaces) for (const [key] of pairs) request.query = withoutParameter(request.query, key);
    for (const [key, text] of pairs) request.query.push(`${encodeName(key)}=${text}`);
  } else if (parameter.in === 'querystring') {
    request.query.push(...wholeQuery(parameter, value).split('&').filter(Boolean));
  } else if (parameter.in === 'cookie') {
    const pairs = pairsOf(parameter, value, parameter.style === 'cookie' ? encodeCookie : encodeFormCookie);
    for (const [key, text] of pairs) {
      const cookieName = encodeCookie(key).replaceAll('=', '%3D');
      const { cookie } = request.headers;
      if (replaces || !cookie) setCookie(request.headers, cookieName, text);
      else request.headers.cookie = `${cookie}; ${cookieName}=${text}`;
    }
  } else if (!isTransportHeader(name)) {
    request.headers[name.toLowerCase()] = headerValue(expand(parameter, value, verbatim), name);
  }
}

/** OpenAPI 3.2's `querystring`: one value that is the whole query. */
function wholeQuery({ name, mediaType = '' }: Placed, value: unknown): string {
  if (isJsonType(mediaType)) return percentEncode(toJson(value));
  if (isRecord(value)) return joinPairs(pairsOf({ name }, value, percentEncode));
  return textOf(value).split('&').map(encodeUnreserved).join('&');
}

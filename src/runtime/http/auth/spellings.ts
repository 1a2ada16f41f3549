import { percentEncode } from '../percent-encoding.ts';

export interface Secret {
  /** The header or parameter that carries it. */
  carrier: string;
  value: string;
  /** Every spelling of it, if it is unlike ordinary data and so can be masked wherever it appears. */
  spellings: string[];
  /** Otherwise, whether it is masked after its carrier's name. A `Tenant` header's is not: data has tenants. */
  isMaskedByLabel: boolean;
}

const CREDENTIAL_CARRIER = /auth(?!or$)|key|token|secret|cookie|pass|\bsig|session|credential|jwt/i;
const PUBLIC_CARRIER =
  /^(accept|content-|user-agent$|cache-control$|prefer$|host$|origin$|referer$)|(version|date|timestamp)$/i;
const COMMON_WORD = /^(password|changeme|administrator|anonymous|username|undefined|x-oauth-basic)$/i;

/** Masking a value such as `1`, `admin` or `production` wherever it appears would corrupt the API's data. */
function isDistinctive(value: string, isCredential: boolean): boolean {
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value);
  if (isCredential) return value.length >= (isMixed ? 6 : 8) && !COMMON_WORD.test(value);
  return value.length >= (isMixed ? 8 : 12) && !/^\d{4}-\d\d-\d\d|^[A-Z]?[a-z]+$/.test(value);
}

/** Encoders disagree on which marks they leave alone. A URL inside another's query is encoded twice. */
function urlSpellings(value: string): string[] {
  const strict = percentEncode(value);
  const asForm = String(new URLSearchParams({ '': value })).slice(1);
  const once = [
    strict,
    asForm,
    strict.replaceAll('%2F', '/'),
    strict.replace(/%2[1789A]/g, decodeURIComponent),
  ];
  return [
    ...once,
    ...once.map((text) => text.replace(/%../g, (code) => code.toLowerCase())),
    strict.replaceAll('%20', '+'),
    percentEncode(strict),
    encodeURIComponent(asForm),
  ];
}

/** As JSON writers spell it: plainly, with PHP's slashes, and with Go's and .NET's escapes. */
function jsonSpellings(value: string): string[] {
  const quote = (text: string) => JSON.stringify(text).slice(1, -1);
  const hex = (mark: string) => mark.charCodeAt(0).toString(16).padStart(4, '0');
  const quoted = quote(value);
  const once = [
    quoted,
    quoted.replaceAll('/', '\\/'),
    quoted.replace(/[&<>]/g, (mark) => `\\u${hex(mark)}`),
    quoted.replace(/[&<>+']/g, (mark) => `\\u${hex(mark).toUpperCase()}`),
  ];
  // An echo of a request often holds its JSON as a string.
  return [...once, ...once.map(quote)];
}

function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const base64 = bytes.toString('base64');
  const spellings = [
    value,
    bytes.toString('latin1'),
    value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    ...jsonSpellings(value),
    ...urlSpellings(value),
    base64,
    percentEncode(base64),
    base64.replace(/=+$/, ''),
    bytes.toString('base64url'),
  ];
  return [...new Set(spellings)];
}

/** A value, and the parts of it that an API may repeat by themselves. */
export function secretsIn(
  carrier: string,
  value: string,
  isCredential = CREDENTIAL_CARRIER.test(carrier),
): Secret[] {
  if (value === '' || (!isCredential && PUBLIC_CARRIER.test(carrier))) return [];
  if (/^cookie$/i.test(carrier)) {
    return value.split(/; */).flatMap((pair) => {
      const [name = '', ...rest] = pair.split('=');
      return secretsIn(name.replace(/^cookie$/i, ''), rest.join('='));
    });
  }
  const [, scheme, token] = (isCredential && /^([a-z][\w-]*) +(\S+)$/i.exec(value)) || [];
  const parts = token && /authorization$/i.test(carrier) ? [token] : [value, ...(token ? [token] : [])];
  if (token && scheme?.toLowerCase() === 'basic') {
    const [user = '', ...rest] = Buffer.from(token, 'base64').toString().split(':');
    const password = rest.join(':');
    // With no real password, or a long user name of mixed characters, the user name is itself the key.
    const userIsKey =
      password.length <= 1 || password === 'x-oauth-basic' || /^(?=.*\d)[\w-]{24,}$/.test(user);
    parts.push(`${user}:${password}`);
    // A password that repeats the user's name can't be told from it in the API's data.
    if (password !== user) parts.push(password);
    if (userIsKey) parts.push(user);
  }
  return parts.filter(Boolean).map((part) => {
    const spellings = isDistinctive(part, isCredential) ? spellingsOf(part) : [];
    const isLabel = isCredential || carrier.includes('-');
    const isMaskedByLabel = spellings.length === 0 && isLabel && /^[\w.@ -]+$/.test(part);
    return { carrier, value: part, spellings, isMaskedByLabel };
  });
}

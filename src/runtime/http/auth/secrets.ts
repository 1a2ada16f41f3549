import { percentEncode } from '../styles.ts';
import { decodePair } from '../wire.ts';

interface Secret {
  /** The header or parameter that carries it. */
  carrier: string;
  value: string;
  /** Every spelling of it, if it is unlike ordinary data and so can be masked wherever it appears. */
  spellings: string[];
}

const MASK = '[redacted]';
const MAX_LEARNED = 64;
const CREDENTIAL_CARRIER = /auth|key|token|secret|cookie|pass|sig|session|credential|jwt/i;
const PUBLIC_CARRIER =
  /^(accept|content-|user-agent$|cache-control$|prefer$|host$|origin$|referer$)|(version|date|timestamp)$/i;
const COMMON_WORD = /^(password|changeme|administrator|anonymous|username|undefined|x-oauth-basic)$/i;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Masking a value such as `1`, `admin` or `production` wherever it appears would corrupt the API's data. */
function isDistinctive(value: string, isCredential: boolean): boolean {
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value);
  if (isCredential) return value.length >= (isMixed ? 6 : 8) && !COMMON_WORD.test(value);
  return value.length >= (isMixed ? 8 : 12) && !/^\d{4}-\d\d-\d\d|^[A-Z]?[a-z]+$/.test(value);
}

function spellingsOf(value: string): string[] {
  const bytes = Buffer.from(value);
  const encoded = [percentEncode(value), encodeURIComponent(bytes.toString())];
  const quoted = JSON.stringify(value).slice(1, -1);
  const base64 = bytes.toString('base64');
  const spellings = [
    value,
    quoted,
    quoted.replaceAll('/', '\\/'),
    bytes.toString('latin1'),
    value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    ...encoded,
    ...encoded.map((text) => text.replace(/%../g, (code) => code.toLowerCase())),
    ...encoded.map((text) => text.replaceAll('%20', '+')),
    base64,
    percentEncode(base64),
    base64.replace(/=+$/, ''),
    bytes.toString('base64url'),
  ];
  return [...new Set(spellings)];
}

function maskFor(text: string): string {
  return text.length >= MASK.length ? MASK : '*'.repeat(Math.min(text.length, 3));
}

function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The secrets that one caller's requests carry, and the means to keep them out of sight. */
export class Secrets {
  readonly #shared: Secrets | undefined;
  readonly #given: Secret[] = [];
  readonly #learned = new Map<string, Secret>();
  #patterns: { spellings: string[]; labelled?: RegExp } | undefined;

  /** `shared` holds the server's own, which are hidden from every caller. */
  constructor(shared?: Secrets) {
    this.#shared = shared;
  }

  /** A value that the user gave. Unless it is known to be a credential, its carrier's name decides. */
  add(carrier: string, value: string, isCredential?: boolean): void {
    this.#given.push(...secretsIn(carrier, value, isCredential));
    this.#patterns = undefined;
  }

  /** A value that came up while running. Only the latest are kept, since a hook may sign each request anew. */
  learn(carrier: string, value: string): void {
    const known = this.#learned.get(value);
    for (const secret of known ? [known] : secretsIn(carrier, value)) {
      if (!this.#learned.delete(secret.value)) this.#patterns = undefined;
      this.#learned.set(secret.value, secret);
    }
    for (const oldest of this.#learned.keys()) {
      if (this.#learned.size > MAX_LEARNED) this.#learned.delete(oldest);
    }
  }

  appearIn(text: string): boolean {
    return this.#ownAppearIn(text) || (this.#shared?.appearIn(text) ?? false);
  }

  /** `text` with secrets masked: short or common ones only where they follow the name of their carrier. */
  redact(text: string): string {
    const own = this.#redactOwn(text);
    return this.#shared ? this.#shared.redact(own) : own;
  }

  /** For an API's error message, which is no data to keep whole: short secrets are masked as words too. */
  redactFully(text: string): string {
    let result = this.redact(text);
    for (const { value, spellings } of this.#all()) {
      if (spellings.length > 0 || value.length < 4) continue;
      result = result.replace(new RegExp(`(?<!\\w)${literally(value)}(?!\\w)`, 'g'), maskFor);
    }
    return result;
  }

  /** A URL without its user, and without the query parameters that carry a secret. */
  withoutSecrets(url: string): string {
    const [, address = '', query] = /^([^?#]*)(?:\?([^#]*))?/.exec(url) ?? [];
    const all = this.#all();
    const kept = query?.split('&').filter((pair) => {
      const [name, value] = decodePair(pair);
      return !all.some(
        (secret) => secret.value === value && (secret.carrier === name || secret.spellings.length > 0),
      );
    });
    const anonymous = address.replace(/^(\w+:\/\/)[^/]*@/, '$1');
    const result = kept?.length ? `${anonymous}?${kept.join('&')}` : anonymous;
    return this.#shared ? this.#shared.withoutSecrets(result) : result;
  }

  #ownAppearIn(text: string): boolean {
    return this.#compiled().spellings.some((spelling) => text.includes(spelling));
  }

  #all(): Secret[] {
    return [...this.#given, ...this.#learned.values()];
  }

  #compiled() {
    if (this.#patterns) return this.#patterns;
    const all = this.#all();
    // Longest first, so that masking one leaves no part of another.
    const spellings = all.flatMap((secret) => secret.spellings).sort((a, b) => b.length - a.length);
    const labels = all
      .filter((secret) => secret.spellings.length === 0 && /^[\w.@ -]+$/.test(secret.value))
      .map(
        ({ carrier, value }) =>
          `${literally(value)}(?<=\\b${literally(carrier)}(?:\\\\?": ?\\\\?"|: |=)(?:\\w+ )?${literally(value)})(?![\\w.@-])`,
      );
    this.#patterns = {
      spellings,
      labelled: labels.length > 0 ? new RegExp(labels.join('|'), 'gi') : undefined,
    };
    return this.#patterns;
  }

  #redactOwn(text: string): string {
    const { spellings, labelled } = this.#compiled();
    const result = labelled ? text.replace(labelled, maskFor) : text;
    if (!this.#ownAppearIn(result)) return result;

    const present = spellings.filter((spelling) => result.includes(spelling));
    const mask = (plain: string) =>
      spellings.reduce((masked, spelling) => masked.replaceAll(spelling, maskFor(spelling)), plain);
    if (!isJson(result)) return mask(result);
    // A secret's characters may also be part of an escape or a number, so JSON is masked a token at a time.
    return result.replace(JSON_TOKEN, (token) => {
      if (!token.startsWith('"')) return present.includes(token) ? '"***"' : token;
      const isAffected = present.some((spelling) => token.includes(spelling));
      return isAffected ? JSON.stringify(mask(JSON.parse(token))) : token;
    });
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** A value, and the parts of it that an API may repeat by themselves. */
function secretsIn(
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
    return { carrier, value: part, spellings: isDistinctive(part, isCredential) ? spellingsOf(part) : [] };
  });
}

import { unescape as percentDecode } from 'node:querystring';
import { InputError } from '../../model/diagnostic.ts';
import { messageOf } from '../../runtime/errors.ts';
import { Connections } from '../../runtime/http/connections.ts';
import { type Breakdown, exchange } from '../../runtime/http/exchange.ts';
import { splitHeaderLine } from '../../runtime/http/header-lines.ts';
import { isLocalAddress, parseHttpUrl } from '../../runtime/http/hosts.ts';
import { http } from '../../runtime/http/node-http.ts';
import { isRedirect } from '../../runtime/http/redirects.ts';
import type { Reply } from '../../runtime/http/types.ts';
import { headerValue, piecesOfUrl } from '../../runtime/http/wire.ts';
import { FETCH_SECONDS, MAX_BYTES, MAX_REDIRECTS, TOO_LARGE } from '../limits.ts';
import { decode } from './decode.ts';
import type { SourceText } from './document.ts';
import { fileError } from './errors.ts';

/** Why a URL may not be fetched, if it may not. */
export type Refusal = (url: URL) => string | undefined;

const MAX_SOCKETS = 8;
const USUAL_HEADERS = {
  accept: 'application/json, application/yaml, */*;q=0.8',
  'accept-encoding': 'gzip, br',
  'user-agent': 'shimwright',
};

/** Fetches a spec's files over the same connections and proxies as API calls. Its headers go to its own origin only. */
export class Fetcher {
  readonly #connections: Connections;
  readonly #origin: string | undefined;
  readonly #headers: Record<string, string>;

  constructor(spec: string, headerLines: string[], caFile: string | undefined) {
    const url = parseHttpUrl(spec);
    this.#connections = new Connections(process.env, caFile);
    this.#origin = url?.origin;
    this.#headers = { ...(url && loginHeader(url)), ...Object.fromEntries(headerLines.map(parseHeader)) };
  }

  /** A URL that the user typed. Its login or query may hold a secret, so neither is in the name that gets printed. */
  async fetchTyped(typed: string): Promise<SourceText> {
    const start = parseHttpUrl(typed);
    if (!start) throw new InputError(`${typed.replace(/(?<=\/\/).*@|\?.*/g, '')}: it is not a valid URL`);
    const source = await this.fetch(start.origin + start.pathname, start, () => undefined);
    // The name is also where calls go when a spec gives no host, so only the host that was typed can change it.
    const { origin, pathname } = source.url;
    const isSameHost = origin === start.origin || origin === `https://${start.hostname}`;
    return isSameHost ? { ...source, file: origin + pathname } : source;
  }

  async fetch(file: string, start: URL, refusal: Refusal): Promise<SourceText> {
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const login = url.origin === start.origin ? loginHeader(start) : {};
      const reply = await this.#get(url, login).catch((error) => {
        throw fileError(file, `it could not be fetched: ${messageOf(error)}`);
      });
      if ('fault' in reply || reply.status < 300 || !isRedirect(reply)) return textOf(reply, file, url);

      const next = parseHttpUrl(reply.headers.location ?? '', url.href);
      if (!next) throw fileError(file, 'it redirects to something that is not an http(s) URL');
      const entersThisMachine = isLocalAddress(next.hostname) && !isLocalAddress(start.hostname);
      const reason = entersThisMachine ? 'that is a local address' : refusal(next);
      if (reason) throw fileError(file, `it redirects to ${next.origin}, and ${reason}`);
      url = next;
    }
    throw fileError(file, `it redirects more than ${MAX_REDIRECTS} times`);
  }

  close(): Promise<void> {
    return this.#connections.close();
  }

  async #get(url: URL, login: Record<string, string>): Promise<Reply | Breakdown> {
    const connection = await this.#connections.to(url.origin);
    connection.agent.maxSockets = MAX_SOCKETS;
    const headers = { ...USUAL_HEADERS, ...login, ...(url.origin === this.#origin && this.#headers) };
    const request = { method: 'GET', ...piecesOfUrl(url), headers };
    const send = () =>
      exchange(request, connection, { timeoutMs: FETCH_SECONDS * 1000, maxBytes: MAX_BYTES });
    const reply = await send();
    // The server may have closed a kept connection just as the request set out.
    return 'fault' in reply && reply.fault === 'network' && reply.reused ? send() : reply;
  }
}

function textOf(reply: Reply | Breakdown, file: string, url: URL): SourceText {
  if ('fault' in reply) throw fileError(file, describeFault(reply));
  const { status, bytes, cutShort } = reply;
  if (status >= 300) {
    const advice =
      status === 401 || status === 403 ? `. Give credentials with --spec-header 'Name: value'` : '';
    throw fileError(
      file,
      `the server answered ${status} ${http.STATUS_CODES[status] ?? ''}`.trimEnd() + advice,
    );
  }
  if (cutShort) throw fileError(file, 'it is a stream that does not end');
  // Without its login, which `$ref`s would otherwise inherit and messages print.
  return { file, url: new URL(url.origin + url.pathname + url.search), text: decode(file, bytes) };
}

function describeFault({ fault, cause }: Breakdown): string {
  if (fault === 'tooLarge') return TOO_LARGE;
  if (fault === 'timeout') return `it did not arrive within ${FETCH_SECONDS} s`;
  return `it could not be fetched: ${cause?.message.trim() || cause?.code}`;
}

function loginHeader({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const login = Buffer.from(percentDecode(`${username}:${password}`));
  return { authorization: `Basic ${login.toString('base64')}` };
}

function parseHeader(line: string): [string, string] {
  const [name, value] = splitHeaderLine(line) ?? [];
  // The line is a secret, so the message doesn't repeat it.
  if (name === undefined || value === undefined || /[^\t\P{Cc}]/u.test(value))
    throw new InputError(`--spec-header must be 'Name: value', on one line.`);
  return [name, headerValue(value, '--spec-header')];
}

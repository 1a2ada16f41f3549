import type { IncomingMessage, ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import { UsageError } from '../errors.ts';
import { isLoopback, withoutBrackets } from '../http/hosts.ts';
import type { TransportOptions } from '../options/run-options.ts';
import { Refusal } from './refusal.ts';

/** An address to listen on, as a URL spells it. */
export function urlHost(address: string): string {
  return isIP(address) === 6 ? `[${address}]` : address.toLowerCase();
}

function hostnameOf(host: string): string | undefined {
  return /^[\w.:[\]-]+$/.test(host) ? URL.parse(`http://${host}`)?.hostname : undefined;
}

function configuredHost(host: string): string {
  const hostname = hostnameOf(host);
  if (!hostname) throw new UsageError(`--allowed-host must be a name such as mcp.internal, not "${host}".`);
  return hostname;
}

function configuredOrigin(origin: string): string {
  const url = URL.parse(origin);
  if (!url?.host)
    throw new UsageError(`--allowed-origin must be like https://app.internal, not "${origin}".`);
  return `${url.protocol}//${url.host}`;
}

/** Keeps web pages from reaching the server through a visitor's browser, by DNS rebinding or directly. */
export class SiteGuard {
  readonly #hosts: Set<string>;
  readonly #origins: Set<string>;
  readonly #onLoopback: boolean;

  constructor({ host, publicUrl, allowedHost, allowedOrigin }: TransportOptions) {
    const published = publicUrl ? [new URL(publicUrl)] : [];
    const named = isIP(host) ? [] : [host];
    this.#hosts = new Set(
      [...named, ...allowedHost, ...published.map((url) => url.host)].map(configuredHost),
    );
    this.#origins = new Set([...allowedOrigin, ...published.map((url) => url.origin)].map(configuredOrigin));
    this.#onLoopback = isLoopback(urlHost(host));
  }

  /** Refuses a foreign Host or Origin, and lets the pages of a listed origin read the response. */
  check({ headers: { host = '', origin } }: IncomingMessage, response: ServerResponse): void {
    if (!this.#acceptsHost(hostnameOf(host) ?? '')) {
      throw new Refusal(403, 'This Host is not allowed. The operator can name it with --allowed-host.');
    }
    if (origin === undefined) return;
    if (this.#origins.has(origin)) {
      response.setHeader('access-control-allow-origin', origin);
      response.setHeader('access-control-expose-headers', 'www-authenticate, retry-after');
      response.setHeader('vary', 'origin');
    } else if (!(this.#onLoopback && isLoopback(URL.parse(origin)?.hostname ?? ''))) {
      throw new Refusal(403, 'This Origin is not allowed. The operator can name it with --allowed-origin.');
    }
  }

  #acceptsHost(hostname: string): boolean {
    if (isLoopback(hostname) || this.#hosts.has(hostname)) return true;
    // Rebinding needs a name, and a replica is often reached by its address.
    return !this.#onLoopback && isIP(withoutBrackets(hostname)) !== 0;
  }
}

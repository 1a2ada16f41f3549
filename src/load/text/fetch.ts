import { STATUS_CODES } from 'node:http';
import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { InputError } from '../../model/diagnostic.ts';
import { messageOf } from '../../runtime/errors.ts';
import { FETCH_SECONDS, MAX_BYTES, MAX_REDIRECTS, TOO_LARGE } from '../limits.ts';
import { decode } from './decode.ts';
import type { SourceText } from './document.ts';
import { fileError } from './position.ts';

export interface FetchRules {
  headersFor(url: URL): Record<string, string>;
  /** Why a redirect may not be followed there, if it may not. */
  refusal?(url: URL): string | undefined;
}

export async function fetchText(file: string, start: URL, rules: FetchRules): Promise<SourceText> {
  const dispatcher = new EnvHttpProxyAgent();
  const signal = AbortSignal.timeout(FETCH_SECONDS * 1000);
  try {
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const reply = await request(url, { dispatcher, signal, headers: rules.headersFor(url) });
      const { location } = reply.headers;
      if (reply.statusCode < 300) return { file, url, text: decode(file, await readBody(file, reply)) };
      await reply.body.dump();
      if (reply.statusCode >= 400 || typeof location !== 'string') throw statusError(file, reply.statusCode);
      url = new URL(location, url);
      const refusal = rules.refusal?.(url);
      if (refusal) throw fileError(file, `it redirects to ${url.origin}, and ${refusal}`);
    }
    throw fileError(file, `it redirects more than ${MAX_REDIRECTS} times`);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw fileError(file, `it could not be fetched: ${messageOf(error)}`);
  } finally {
    await dispatcher.destroy();
  }
}

async function readBody(file: string, reply: Dispatcher.ResponseData): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of reply.body) {
    length += chunk.length;
    if (length > MAX_BYTES) throw fileError(file, TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function statusError(file: string, status: number): InputError {
  const advice =
    status === 401 || status === 403 ? `. Give credentials with --spec-header 'Name: value'` : '';
  return fileError(file, `the server answered ${status} ${STATUS_CODES[status] ?? ''}`.trimEnd() + advice);
}

import { validateHeaderName, validateHeaderValue } from 'node:http';
import { unescape as percentDecode } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import { InputError, isUrl } from '../model/diagnostic.ts';
import { type Document, parseDocument, type SourceText } from './text/document.ts';
import type { FetchRules } from './text/fetch.ts';
import { fileError } from './text/position.ts';
import { readFileText } from './text/read-file.ts';

/** Reads a spec's files and URLs, sending its headers to its own origin and no other. */
export class Reader {
  readonly #origin: string | undefined;
  readonly #headers: Record<string, string>;

  constructor(spec: string, headerLines: string[]) {
    const url = isUrl(spec) ? parseUrl(spec) : undefined;
    this.#origin = url?.origin;
    this.#headers = { ...(url && loginHeader(url)), ...Object.fromEntries(headerLines.map(parseHeader)) };
  }

  /** A file or URL that the user named. */
  async readNamed(source: string): Promise<Document> {
    const document = await parseDocument(await this.#namedText(source));
    if (document.value === undefined) throw fileError(document.file, 'it is empty');
    return document;
  }

  async fetch(file: string, url: URL, refusal?: FetchRules['refusal'], login = {}): Promise<SourceText> {
    const { fetchText } = await import('./text/fetch.ts');
    const headersFor = ({ origin }: URL) => ({
      ...(origin === url.origin && login),
      ...(origin === this.#origin && this.#headers),
    });
    return fetchText(file, url, { headersFor, refusal });
  }

  async #namedText(source: string): Promise<SourceText> {
    if (!isUrl(source)) return readFileText(source.startsWith('file:///') ? fileURLToPath(source) : source);
    const url = parseUrl(source);
    // A login or a query may hold a secret, so neither is part of the name that gets printed.
    return this.fetch(url.origin + url.pathname, url, undefined, loginHeader(url));
  }
}

function parseUrl(text: string): URL {
  if (URL.canParse(text)) return new URL(text);
  throw new InputError(`${text.replace(/(?<=\/\/).*@|\?.*/g, '')}: it is not a valid URL`);
}

function loginHeader({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return {
    authorization: `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}`,
  };
}

function parseHeader(line: string): [string, string] {
  const [, name = '', value = ''] = /^([^:]*):(.*)$/s.exec(line)?.map((part) => part.trim()) ?? [];
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  } catch {
    // The line is a secret, so the message doesn't repeat it.
    throw new InputError(`--spec-header must be 'Name: value', on one line.`);
  }
  return [name.toLowerCase(), value];
}

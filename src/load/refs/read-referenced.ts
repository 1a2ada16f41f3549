import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import SwaggerParser from '@apidevtools/swagger-parser';
import { isUrl } from '../../model/diagnostic.ts';
import { messageOf } from '../../runtime/errors.ts';
import { MAX_BYTES, MAX_FILES, MAX_MEGABYTES } from '../limits.ts';
import type { Reader } from '../reader.ts';
import { type Document, parseDocument, type SourceText } from '../text/document.ts';
import { fileError } from '../text/position.ts';
import { readFileText } from '../text/read-file.ts';
import type { SpecFiles } from './spec-files.ts';

/**
 * Reads every file that the spec's `$ref`s lead to. One that can't or mustn't be read is recorded with the
 * reason, which is reported only where something needs it.
 */
export async function readReferenced(
  files: SpecFiles,
  reader: Reader,
  allowRemoteRefs: boolean,
): Promise<void> {
  const { root } = files;
  const mayRead = new RefGuard(root, allowRemoteRefs);
  let count = 1;
  let size = root.text.length;
  const isPastLimit = () => count > MAX_FILES || size > MAX_BYTES;

  async function readText(url: URL, address: string): Promise<SourceText> {
    if (url.protocol === 'file:') return readFileText(mayRead.localPath(url));
    const refusal = mayRead.refusal(url);
    if (refusal) throw new Error(refusal);
    return reader.fetch(url.origin + url.pathname + url.search, new URL(address), (next) =>
      mayRead.refusal(next),
    );
  }

  // The resolver takes each file as the list of those it refers to. It would read URLs its own way, and
  // knows nothing of `$self`, `$id` or redirects, so each goes by a number.
  const addresses = new Map<string, string>();
  const links = new Map<string, string>();
  const linksFrom = (document: Document) =>
    files.missingFrom(document).map((address) => {
      const link = links.get(address) ?? `spec://file/${links.size}`;
      links.set(address, link);
      addresses.set(link, address);
      return { $ref: link };
    });

  async function read(file: { url: string }): Promise<object> {
    const address = addresses.get(file.url) ?? '';
    count += 1;
    if (isPastLimit()) return [];
    try {
      const source = await readText(new URL(address), address);
      size += source.text.length;
      const document = await parseDocument(source);
      files.add(address, document);
      return linksFrom(document);
    } catch (error) {
      files.add(address, { problem: messageOf(error) });
      return [];
    }
  }

  const entry = { openapi: '3.0.0', info: { title: '', version: '' }, paths: {}, 'x-files': linksFrom(root) };
  await SwaggerParser.resolve('spec://file/root', entry, {
    resolve: { file: false, http: false, guarded: { order: 1, canRead: true, read } },
    parse: {
      parsed: { order: 1, canParse: true, allowEmpty: true, parse: (file: { data: unknown }) => file.data },
    },
  } as SwaggerParser.Options);
  if (isPastLimit()) {
    throw fileError(
      root.file,
      `the files it refers to pass the limit of ${MAX_FILES} files or ${MAX_MEGABYTES} MB in all`,
    );
  }
}

class RefGuard {
  readonly #origins: string[];
  readonly #folders: string[];
  readonly #allowRemoteRefs: boolean;

  constructor(root: Document, allowRemoteRefs: boolean) {
    const isRemote = isUrl(root.file);
    this.#origins = isRemote ? [new URL(root.file).origin, root.url.origin] : [];
    this.#folders = isRemote
      ? []
      : [dirname(root.file), process.cwd()].flatMap((folder) => [folder, realpathSync(folder)]);
    this.#allowRemoteRefs = allowRemoteRefs;
  }

  refusal(url: URL): string | undefined {
    if (!isUrl(url.href)) return 'only files and http(s) URLs can be read';
    if (this.#allowRemoteRefs || this.#origins.includes(url.origin)) return undefined;
    return 'another origin is fetched only with --allow-remote-refs';
  }

  localPath(url: URL): string {
    if (this.#folders.length === 0) throw new Error('a spec from a URL may not read local files');
    const path = fileURLToPath(url);
    const isInside = (file: string) => this.#folders.some((folder) => contains(folder, file));
    if (!isInside(path) || (existsSync(path) && !isInside(realpathSync(path)))) {
      throw new Error("the file is outside both the spec's folder and the working directory");
    }
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false)
      throw new Error('it is not a regular file');
    return path;
  }
}

function contains(folder: string, file: string): boolean {
  const way = relative(folder, file);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

import SwaggerParser from '@apidevtools/swagger-parser';
import { messageOf } from '../../runtime/errors.ts';
import { MAX_BYTES, MAX_FILES, TOO_MANY_FILES } from '../limits.ts';
import { parseDocument, type SourceText } from '../text/document.ts';
import { fileError } from '../text/errors.ts';
import type { Fetcher } from '../text/fetcher.ts';
import { readFileText } from '../text/read-file.ts';
import { RefGuard } from './guard.ts';
import type { SpecFiles } from './spec-files.ts';

/**
 * Reads every file that the spec's `$ref`s lead to. One that can't or mustn't be read is recorded with the
 * reason, which is reported only where something needs it.
 */
export async function readReferenced(
  files: SpecFiles,
  fetcher: () => Promise<Fetcher>,
  allowRemoteRefs: boolean,
): Promise<void> {
  const { root } = files;
  const guard = new RefGuard(root, allowRemoteRefs);
  let count = 1;
  let size = root.text.length;
  const isPastLimit = () => count > MAX_FILES || size > MAX_BYTES;

  async function readText(url: URL): Promise<SourceText> {
    const counted = (source: SourceText) => {
      size += source.text.length;
      return source;
    };
    if (url.protocol === 'file:') return counted(readFileText(guard.localPath(url)));
    const refusal = guard.refusal(url);
    if (refusal) throw new Error(refusal);
    return counted(await (await fetcher()).fetch(url.origin + url.pathname + url.search, url, guard.refusal));
  }

  async function visit(address: string): Promise<string[]> {
    count += 1;
    if (isPastLimit()) return [];
    try {
      const document = await parseDocument(await readText(new URL(address)));
      // YAML aliases count at their full size.
      size += Math.max(document.size - document.text.length, 0);
      files.add(address, document);
      return files.missingFrom(document);
    } catch (error) {
      files.add(address, { problem: messageOf(error) });
      return [];
    }
  }

  await crawl(files.missingFrom(root), visit);
  if (isPastLimit()) throw fileError(root.file, TOO_MANY_FILES);
}

/**
 * Has Swagger Parser visit each address once, in parallel and through cycles. It sees a file only as a list of
 * numbered references, since by itself it would refuse OpenAPI 3.2, and misread `$self`, `$id` and redirects.
 */
async function crawl(first: string[], visit: (address: string) => Promise<string[]>): Promise<void> {
  const addresses: string[] = [];
  const numbers = new Map<string, number>();
  const referencesTo = (targets: string[]) =>
    targets.map((address) => {
      if (!numbers.has(address)) numbers.set(address, addresses.push(address) - 1);
      return { $ref: `spec://file/${numbers.get(address)}` };
    });
  const read = async ({ url }: { url: string }) =>
    referencesTo(await visit(addresses[Number(url.split('/').pop())] ?? ''));
  const parse = ({ data }: { data: unknown }) => data;

  const entry = {
    openapi: '3.0.0',
    info: { title: '', version: '' },
    paths: {},
    'x-files': referencesTo(first),
  };
  await SwaggerParser.resolve('spec://file/entry', entry, {
    resolve: { file: false, http: false, guarded: { order: 1, canRead: true, read } },
    parse: { parsed: { order: 1, canParse: true, allowEmpty: true, parse } },
  } as SwaggerParser.Options);
}

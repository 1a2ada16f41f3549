import { fileURLToPath } from 'node:url';
import type { Api } from '../model/api.ts';
import { isUrl } from '../runtime/http/hosts.ts';
import { Diagnostics } from './diagnostics.ts';
import { readApi } from './openapi/api.ts';
import { versionOf } from './openapi/version.ts';
import { SpecFiles } from './refs/spec-files.ts';
import { type Document, parseDocument } from './text/document.ts';
import { fileError } from './text/errors.ts';
import type { Fetcher } from './text/fetcher.ts';
import { readFileText } from './text/read-file.ts';

export interface LoadOptions {
  /** Overlay files or URLs, applied in order. */
  overlay?: string[];
  /** Each is `Name: value`, sent only to the spec's own origin. */
  specHeader?: string[];
  allowRemoteRefs?: boolean;
  /** A PEM file of private certificate authorities to trust as well. */
  caFile?: string;
}

/**
 * Reads a spec from a file or URL. It throws an `InputError` when the whole spec is unusable. What a single
 * JSON file doesn't need (HTTP, YAML, overlays, other files) is imported on first use.
 */
export async function loadApi(source: string, options: LoadOptions = {}): Promise<Api> {
  const { overlay = [], specHeader = [], allowRemoteRefs = false, caFile } = options;
  let opened: Promise<Fetcher> | undefined;
  const fetcher = () => {
    opened ??= import('./text/fetcher.ts').then(({ Fetcher }) => new Fetcher(source, specHeader, caFile));
    return opened;
  };

  try {
    const diagnostics = new Diagnostics();
    const root = await readNamed(source, fetcher);
    // What is no spec is refused before anything else is read for it.
    versionOf(root);

    const overlays = await Promise.all(overlay.map((name) => readNamed(name, fetcher)));
    const withReferenced = async (spec: Document) => {
      const files = new SpecFiles(spec, overlays);
      if (files.missingFrom(spec).length > 0) {
        const { readReferenced } = await import('./refs/read-referenced.ts');
        await readReferenced(files, fetcher, allowRemoteRefs);
      }
      return files;
    };
    if (overlays.length === 0) return readApi(await withReferenced(root), diagnostics);

    const { applyOverlays } = await import('./overlays/apply.ts');
    const { spec, removed } = await applyOverlays(root, overlays, diagnostics, withReferenced);
    return readApi(await withReferenced(spec), diagnostics, removed);
  } finally {
    await (await opened)?.close();
  }
}

/** A file or URL that the user named. */
async function readNamed(name: string, fetcher: () => Promise<Fetcher>): Promise<Document> {
  const path = name.startsWith('file:///') ? fileURLToPath(name) : name;
  const document = await parseDocument(
    isUrl(name) ? await (await fetcher()).fetchTyped(name) : readFileText(path),
  );
  if (document.value === undefined) throw fileError(document.file, 'it is empty');
  return document;
}

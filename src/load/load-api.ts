import type { Api } from '../model/api.ts';
import { Diagnostics } from './diagnostics.ts';
import { readApi } from './openapi/api.ts';
import { versionOf } from './openapi/version.ts';
import { Reader } from './reader.ts';
import { SpecFiles } from './refs/spec-files.ts';

export interface LoadOptions {
  /** Overlay files or URLs, applied in order. */
  overlay?: string[];
  /** Each is `Name: value`, sent only to the spec's own origin. */
  specHeader?: string[];
  allowRemoteRefs?: boolean;
}

/** Reads a spec from a file or URL. It throws an `InputError` when the whole spec is unusable. */
export async function loadApi(source: string, options: LoadOptions = {}): Promise<Api> {
  const reader = new Reader(source, options.specHeader ?? []);
  const diagnostics = new Diagnostics();
  let root = await reader.readNamed(source);
  // What is no spec is refused before anything else is read for it.
  versionOf(root);

  const overlays = await Promise.all((options.overlay ?? []).map((overlay) => reader.readNamed(overlay)));
  if (overlays.length > 0) {
    const { applyOverlays } = await import('./overlays/apply.ts');
    root = applyOverlays(root, overlays, diagnostics);
  }

  const files = new SpecFiles(root);
  for (const overlay of overlays) files.addSource(overlay);
  if (files.missingFrom(root).length > 0) {
    const { readReferenced } = await import('./refs/read-referenced.ts');
    await readReferenced(files, reader, options.allowRemoteRefs ?? false);
  }
  return readApi(root.file, files, diagnostics);
}

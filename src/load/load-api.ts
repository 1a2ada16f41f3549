import type { Api } from '../model/api.ts';

export interface LoadOptions {
  /** Overlay files or URLs, applied in order. */
  overlay?: string[];
  /** Each is `Name: value`, sent only to the spec's own origin. */
  specHeader?: string[];
  allowRemoteRefs?: boolean;
}

/** Reads a spec from a file or URL. It throws an `InputError` when the whole spec is unusable. */
export async function loadApi(_source: string, _options: LoadOptions = {}): Promise<Api> {
  throw new Error('not built yet');
}

import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isUrl } from '../../runtime/http/hosts.ts';
import type { Document } from '../text/document.ts';

/** Where a spec's `$ref`s may lead. A spec is someone else's text, so it can't be let to read just anything. */
export class RefGuard {
  readonly #origins: string[] = [];
  readonly #folders: string[] = [];
  readonly #allowRemoteRefs: boolean;

  constructor(root: Document, allowRemoteRefs: boolean) {
    this.#allowRemoteRefs = allowRemoteRefs;
    if (isUrl(root.file)) {
      this.#origins.push(new URL(root.file).origin, root.url.origin);
      return;
    }
    for (const folder of [dirname(root.file), process.cwd()]) {
      // Clients often start a server in `/`, which would put every file in reach.
      if (folder !== dirname(folder) || folder === dirname(root.file))
        this.#folders.push(folder, realpathSync(folder));
    }
  }

  /** Why a URL may not be fetched, if it may not. */
  readonly refusal = (url: URL): string | undefined => {
    if (!isUrl(url.href)) return 'only files and http(s) URLs can be read';
    if (this.#allowRemoteRefs || this.#origins.includes(url.origin)) return undefined;
    return 'another origin is fetched only with --allow-remote-refs';
  };

  /** The path of a `file:` URL. It throws if that file may not be read. */
  localPath(url: URL): string {
    const path = fileURLToPath(url);
    const isInside = (file: string) => this.#folders.some((folder) => contains(folder, file));
    if (!isInside(path) || (existsSync(path) && !isInside(realpathSync(path)))) {
      throw new Error("the file is outside both the spec's folder and the working directory");
    }
    if (existsSync(path) && !statSync(path).isFile()) throw new Error('it is not a regular file');
    return path;
  }
}

function contains(folder: string, file: string): boolean {
  const way = relative(folder, file);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

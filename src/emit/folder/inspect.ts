import { lstatSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { UsageError } from '../../runtime/errors.ts';
import { withUnixLineEndings } from '../hash.ts';

export type Found = { kind: 'nothing' } | { kind: 'link' } | { kind: 'file'; text: string };

/** Reads a project's folder without following a symbolic link out of it. */
export class ProjectFolder {
  readonly path: string;
  readonly #checkedFolders = new Set(['.']);

  constructor(path: string) {
    this.path = path;
  }

  /** Refuses a way to `path` that leads through a link or a file, which not even `--force` may replace. */
  checkWayTo(path: string): void {
    const folder = posix.dirname(path);
    if (this.#checkedFolders.has(folder)) return;
    this.checkWayTo(folder);
    const stats = lstatSync(join(this.path, folder), { throwIfNoEntry: false });
    if (stats && !stats.isDirectory()) {
      const found = stats.isSymbolicLink() ? 'a symbolic link' : 'a file';
      throw new UsageError(`${join(this.path, folder)} is ${found}, where the project needs a folder.`);
    }
    this.#checkedFolders.add(folder);
  }

  find(path: string): Found {
    this.checkWayTo(path);
    const file = join(this.path, path);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return { kind: 'nothing' };
    if (stats.isSymbolicLink()) return { kind: 'link' };
    if (!stats.isFile()) throw new UsageError(`${file} is not a file, and the project needs one there.`);
    return { kind: 'file', text: withUnixLineEndings(new TextDecoder().decode(readFileSync(file))) };
  }

  /** Empty unless there is a file at `path`. */
  text(path: string): string {
    const found = this.find(path);
    return found.kind === 'file' ? found.text : '';
  }
}

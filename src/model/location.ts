import { relative } from 'node:path';
import { isUrl } from '../runtime/http/hosts.ts';

/** A place in a spec as its author wrote it. Line and column are worked out only for display. */
export interface Location {
  /** An absolute path or a URL. */
  file: string;
  /** A JSON pointer into that file, such as `/paths/~1tickets/get`. */
  pointer: string;
}

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** The text of the files that a spec was read from. */
export interface Sources {
  text(file: string): string | undefined;
  /**
   * Where each location's key stands, or its nearest ancestor's if the file has no such key. It takes many
   * at once, so that each file is read through once.
   */
  positions(locations: Location[]): Position[];
}

type Key = string | number;

/** A large spec has a million places and few are ever shown, so the pointer is spelled out only when it is read. */
class ChildLocation implements Location {
  readonly file: string;
  readonly #parent: Location;
  readonly #keys: Key[];

  constructor(parent: Location, keys: Key[]) {
    this.file = parent.file;
    this.#parent = parent;
    this.#keys = keys;
  }

  get pointer(): string {
    return this.#parent.pointer + pointerOf(this.#keys);
  }
}

export function childLocation(parent: Location, ...keys: Key[]): Location {
  return new ChildLocation(parent, keys);
}

export function pointerOf(keys: readonly Key[]): string {
  let pointer = '';
  for (const key of keys) pointer += `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;
  return pointer;
}

/** The keys that a JSON pointer passes through. */
export function pointerKeys(pointer: string): string[] {
  const keys = pointer.split('/').slice(1);
  return keys.map((key) => (key.includes('~') ? key.replaceAll('~1', '/').replaceAll('~0', '~') : key));
}

/** A location's file as people read it: a URL, or a path from the working directory. */
export function displayPath(file: string): string {
  return isUrl(file) ? file : relative(process.cwd(), file) || '.';
}

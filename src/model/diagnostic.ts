import { relative } from 'node:path';
import { UsageError } from '../runtime/errors.ts';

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

/** A flaw in a spec that did not stop the rest from compiling. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  message: string;
  location: Location;
}

/** A spec, overlay or config that can't be used. The message names the file, the line if known, and the cause. */
export class InputError extends UsageError {}

export function childLocation(parent: Location, ...keys: (string | number)[]): Location {
  let { pointer } = parent;
  for (const key of keys) pointer += `/${typeof key === 'number' ? key : escapeKey(key)}`;
  return { file: parent.file, pointer };
}

function escapeKey(key: string): string {
  return key.includes('/') || key.includes('~') ? key.replaceAll('~', '~0').replaceAll('/', '~1') : key;
}

/** The keys that a JSON pointer passes through. */
export function pointerKeys(pointer: string): string[] {
  const keys = pointer.split('/').slice(1);
  return keys.map((key) => (key.includes('~') ? key.replaceAll('~1', '/').replaceAll('~0', '~') : key));
}

export function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

/** A location's file as people read it: a URL, or a path from the working directory. */
export function displayPath(file: string): string {
  return isUrl(file) ? file : relative(process.cwd(), file) || '.';
}

import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../runtime/errors.ts';
import { MAX_BYTES, TOO_LARGE } from '../limits.ts';
import { decode } from './decode.ts';
import type { SourceText } from './document.ts';
import { fileError } from './errors.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission to read it was denied',
};

export function readFileText(path: string): SourceText {
  const file = resolve(path);
  let bytes: Buffer | undefined;
  try {
    bytes = readWithinLimit(file);
  } catch (error) {
    throw fileError(file, CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
  }
  if (!bytes) throw fileError(file, TOO_LARGE);
  return { file, url: pathToFileURL(file), text: decode(file, bytes) };
}

function readWithinLimit(file: string): Buffer | undefined {
  const descriptor = openSync(file, 'r');
  try {
    const stats = fstatSync(descriptor);
    if (stats.isFile()) return stats.size > MAX_BYTES ? undefined : readFileSync(descriptor);

    // A pipe, as in `<(curl …)`, has no size to check first. Pages that are never written cost nothing.
    const bytes = Buffer.allocUnsafe(MAX_BYTES + 1);
    for (let length = 0; length <= MAX_BYTES;) {
      const read = readSync(descriptor, bytes, length, bytes.length - length, null);
      if (read === 0) return bytes.subarray(0, length);
      length += read;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { fileError } from './errors.ts';
import { positionAt } from './position.ts';

const NOT_UTF8 =
  'it is not UTF-8 text, and nothing says which encoding it has (Windows-1252, perhaps). Save it as UTF-8';

/** Text from UTF-8, or from UTF-16 with a byte order mark. A wrong guess at any other would change what is sent. */
export function decode(file: string, bytes: Buffer): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    const marked = legacyHookDecode(bytes);
    throw fileError(file, NOT_UTF8, positionAt(marked, marked.indexOf('\uFFFD')));
  }
}

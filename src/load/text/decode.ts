import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { fileError, positionAt } from './position.ts';

/** Text from UTF-8, or from UTF-16 with a byte order mark. Other encodings can't be told apart, so they are refused. */
export function decode(file: string, bytes: Buffer): string {
  const text = legacyHookDecode(bytes);
  if (isUtf8(bytes) && !bytes.includes(0)) return text;
  const unreadable = text.search(/[\0\uFFFD]/);
  if (unreadable < 0) return text;
  throw fileError(file, 'it is not UTF-8 text. Save it as UTF-8', positionAt(text, unreadable));
}

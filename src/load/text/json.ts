import { TOO_DEEP } from '../limits.ts';
import { fileError, syntaxError } from './errors.ts';

/** Parses JSON, allowing the comments and trailing commas that editors allow. */
export async function parseJson(file: string, text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(await strictJson(file, text));
  }
}

/** The same, but integers beyond 2^53 keep their digits, as strings. It is several times slower. */
export async function parseJsonExactly(file: string, text: string): Promise<unknown> {
  return JSON.parse(await strictJson(file, text));
}

async function strictJson(file: string, text: string): Promise<string> {
  const { visit, printParseErrorCode } = await import('jsonc-parser');
  const pieces: string[] = [];
  const close = (bracket: string): void => {
    if (pieces.at(-1) === ',') pieces.pop();
    pieces.push(bracket);
  };
  const visitor: Parameters<typeof visit>[1] = {
    onObjectBegin: () => void pieces.push('{'),
    onArrayBegin: () => void pieces.push('['),
    onObjectEnd: () => close('}'),
    onArrayEnd: () => close(']'),
    onSeparator: (separator) => pieces.push(separator),
    onObjectProperty: (key) => pieces.push(JSON.stringify(key)),
    onLiteralValue: (value, offset, length) => {
      const written = text.slice(offset, offset + length);
      pieces.push(/^-?\d+$/.test(written) && !Number.isSafeInteger(value) ? `"${written}"` : written);
    },
    onError: (code, offset) => {
      const words = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
      const cause = offset >= text.trimEnd().length ? 'it ends too early' : words.toLowerCase();
      throw syntaxError(file, text, offset, 'JSON', cause);
    },
  };
  try {
    visit(text, visitor, { allowTrailingComma: true });
  } catch (error) {
    throw error instanceof RangeError ? fileError(file, TOO_DEEP) : error;
  }
  return pieces.join('');
}

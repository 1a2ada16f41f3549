/** 2^53 has 16 digits. A run of digits after a letter, a point or a quote is no integer of JSON's. */
const MAY_HOLD_LARGE_INTEGER = /(?:^|[\s:,[-])\d{16}/;

/** Whether JSON text can be passed on as it is, with no integer that a reader would round. */
export function isExactAsText(text: string): boolean {
  return !MAY_HOLD_LARGE_INTEGER.test(text);
}

/** The value of JSON text, with integers beyond 2^53 as strings of digits, or undefined if it isn't JSON. */
export async function parseJson(text: string): Promise<unknown> {
  try {
    if (isExactAsText(text)) return JSON.parse(text);
    const { parse } = await import('lossless-json');
    return parse(text, null, (digits) =>
      /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? digits : Number(digits),
    );
  } catch {
    return undefined;
  }
}

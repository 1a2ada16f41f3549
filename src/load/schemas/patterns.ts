/** What JavaScript would compile, but read otherwise than its author did. */
const FOREIGN = [
  /\[:\^?[a-z]+:\]/, // a POSIX class
  /&&\[/, // Java's intersection of classes
  /^\/\^|\$\/[a-z]*$/, // a regex literal, pasted with its slashes
  /\\ud[89a-f]/i, // a surrogate, which counts UTF-16 units
];
const MAX_LENGTH = 10_000;
const ESCAPE_OR_CLASS = /\\.|\[(?:\\.|[^\]\\])*\]?/gs;
const SHORTHAND = /^\\[dsw]$/i;

/** A pattern that means the same under JavaScript's `u` flag, or nothing if it is in another dialect. */
export function portablePattern(written: string): string | undefined {
  if (written.length > MAX_LENGTH || FOREIGN.some((sign) => sign.test(written))) return undefined;
  const pattern = written.replace(ESCAPE_OR_CLASS, (part) =>
    part.startsWith('[') ? strictClass(part) : strictEscape(part),
  );
  try {
    new RegExp(pattern, 'u');
    return pattern;
  } catch {
    return undefined;
  }
}

/** Other dialects let a backslash stand before any punctuation, but the `u` flag does not. */
function strictEscape(escaped: string): string {
  return /^\\[-_ !"#%&',:;=@`~]$/.test(escaped) ? escaped.slice(1) : escaped;
}

/** In `[\w-.]` the dash can't make a range, so other dialects take it as itself. */
function strictClass(characterClass: string): string {
  const parts = characterClass.match(/\\.|./gs) ?? [];
  const isShorthand = (index: number) => SHORTHAND.test(parts[index] ?? '');
  const strict = parts.map((part, index) => {
    const isDash = part === '\\-' || (part === '-' && (isShorthand(index - 1) || isShorthand(index + 1)));
    return isDash ? '\\-' : strictEscape(part);
  });
  return strict.join('');
}

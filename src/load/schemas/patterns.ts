/** Syntax that JavaScript would compile, but read otherwise: POSIX classes, and Java's set operations. */
const FOREIGN_CLASS = /\[:\^?[a-z]+:\]|&&\[/;
const ESCAPE_OR_CLASS = /\\.|\[(?:\\.|[^\]\\])*\]/gs;
const SHORTHAND = /^\\[dsw]$/i;

/** A pattern that means the same under JavaScript's `u` flag, or nothing if it is in another dialect. */
export function portablePattern(written: string): string | undefined {
  // A pattern between slashes is a regex literal pasted whole, and one with a surrogate counts UTF-16 units.
  if (FOREIGN_CLASS.test(written) || /^\/\^|\$\/[a-z]*$|\\ud[89a-f]/i.test(written)) return undefined;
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

/** Every dialect lets a backslash stand before any punctuation, but the `u` flag does not. */
function strictEscape(escaped: string): string {
  return /^\\[-_ !"#%&',:;<=>@`~]$/.test(escaped) && !/[<>]/.test(escaped) ? escaped.slice(1) : escaped;
}

/** In `[\w-.]` the dash can't make a range, so other dialects take it as itself. */
function strictClass(characterClass: string): string {
  const parts = characterClass.match(/\\.|./gs) ?? [];
  const strict = parts.map((part, index) => {
    if (part === '-')
      return [parts[index - 1], parts[index + 1]].some((side) => SHORTHAND.test(side ?? '')) ? '\\-' : part;
    return part === '\\-' ? part : strictEscape(part);
  });
  return strict.join('');
}

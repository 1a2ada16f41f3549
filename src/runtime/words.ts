// A plural acronym (`IDs`), an acronym before a capitalised word (`HTTPServer`), a word, any other acronym.
const WORD =
  /[A-Z]{2,}s(?![a-z])|[A-Z]+(?=[A-Z][a-z])|[A-Z]?[a-z][a-z\d]*|[A-Z][A-Z\d]*(?![a-z])|\d[a-z\d]*/g;

/** `Café` is `Cafe`. */
export function unaccented(text: string): string {
  return /[^ -~]/.test(text) ? text.normalize('NFKD').replace(/\p{M}/gu, '') : text;
}

/** The lower-case ASCII words of an identifier, however it is cased: `listTicketIDs` is list, ticket, ids. */
export function wordsOf(identifier: string): string[] {
  return (unaccented(identifier).match(WORD) ?? []).map((word) => word.toLowerCase());
}

export function snakeCase(identifier: string): string {
  return wordsOf(identifier).join('_');
}

/** A rough singular of a lower-case English noun, good enough to tell that two names mean one thing. */
export function singular(word: string): string {
  if (word.length <= 2 || /(ss|us|sis|news|series|alias)$/.test(word)) return word;
  if (/..[^aeiou]ies$/.test(word)) return `${word.slice(0, -3)}y`;
  if (/(ss|x|[^a]ch|[eo]ach|sh|status|alias)es$/.test(word)) return word.slice(0, -2);
  return word.endsWith('s') ? word.slice(0, -1) : word;
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A name without case or punctuation, so that `per_page`, `perPage` and `Per-Page` are one. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/^x-(ms-)?|[^a-z\d]/g, '');
}

/** A pattern for whole plain names, from alternatives set apart by white space. */
export function anyOf(alternatives: string): RegExp {
  return new RegExp(`^(?:${alternatives.trim().split(/\s+/).join('|')})$`);
}

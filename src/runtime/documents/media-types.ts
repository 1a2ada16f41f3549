import type { ReplyFormat } from '../plan/reply.ts';

export const UNKNOWN_BYTES = 'application/octet-stream';

/** The first match decides, so SVG and XHTML come before XML. */
const FORMATS: [RegExp, ReplyFormat][] = [
  [/nd-?json|jsonl|json-?lines|json-seq|ldjson|stream\+json/, 'ndjson'],
  [/[/+-]json(-[\d.]+)?$/, 'json'],
  [/^text\/event-stream$/, 'stream'],
  [/^image\//, 'image'],
  [/\/x?html(\+xml)?$/, 'html'],
  [/[/+]xml$/, 'xml'],
  [/[/-](csv|tsv)$|(comma|tab)-separated-values$/, 'csv'],
  [/[/-]pdf$|officedocument|opendocument|ms-?(word|excel|powerpoint)|\/rtf$/, 'document'],
  [/^text\/|^message\/|[/+-](ya?ml|toml|javascript|sql|sh|jwt|graphql|urlencoded)$/, 'text'],
  [/^\*\/\*$|^$/, 'unknown'],
];

/** A media type in lower case, without its parameters. */
export function essenceOf(mediaType: string | undefined): string {
  return (mediaType ?? '')
    .replace(/[;,].*/s, '')
    .trim()
    .toLowerCase();
}

export function formatOf(mediaType: string | undefined): ReplyFormat {
  const essence = essenceOf(mediaType);
  return FORMATS.find(([pattern]) => pattern.test(essence))?.[1] ?? 'binary';
}

export function isWorkbook(mediaType: string | undefined): boolean {
  return /spreadsheet|ms-excel/i.test(mediaType ?? '');
}

import { essenceOf, isJsonLinesType, isJsonType } from '../http/media-types.ts';
import type { ReplyFormat } from '../plan/reply.ts';

/** The first match decides, so SVG and XHTML come before XML. */
const FORMATS: [RegExp, ReplyFormat][] = [
  [/^text\/event-stream$/, 'stream'],
  [/^image\//, 'image'],
  [/\/x?html(\+xml)?$/, 'html'],
  [/[/+]xml$/, 'xml'],
  [/[/-](csv|tsv)$|(comma|tab)-separated-values$/, 'csv'],
  [/[/-]pdf$|officedocument|opendocument|ms-?(word|excel|powerpoint)|\/rtf$/, 'document'],
  [/^text\/|^message\/|[/+-](ya?ml|toml|javascript|sql|sh|jwt|graphql|urlencoded)$/, 'text'],
  [/^\*\/\*$|^$/, 'unknown'],
];

export function formatOf(mediaType = ''): ReplyFormat {
  // Some servers send the header twice.
  const essence = essenceOf(mediaType.replace(/,.*/s, ''));
  if (isJsonLinesType(essence)) return 'ndjson';
  if (isJsonType(essence)) return 'json';
  return FORMATS.find(([pattern]) => pattern.test(essence))?.[1] ?? 'binary';
}

export function isWorkbook(mediaType: string | undefined): boolean {
  return /spreadsheet|ms-excel/i.test(mediaType ?? '');
}

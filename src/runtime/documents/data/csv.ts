import Papa from 'papaparse';
import type { Data } from '../decode.ts';
import { UnreadableError } from '../limits.ts';
import { type ColumnTypes, readColumns } from './columns.ts';
import { isFilled, recordsOf, tableOf } from './table.ts';

export interface CsvOptions {
  hasHeader: boolean;
  types: ColumnTypes;
}

/** A comma comes last, because it is also found inside numbers and names. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 50;

/** Excel's way to name the delimiter. */
const DELIMITER_LINE = /^"?sep=(.)"?[,;\t]*(?=\n)/i;

/** Its commas are decimal commas, since the header has none. */
const ONE_COLUMN_OF_NUMBERS = /^[^,;|\t\n]+(\n(-?[\d.]+(,\d*)?)?)+$/;

export function readCsv(source: string, { hasHeader, types }: CsvOptions): Data {
  const text = source.replace(/\r\n?/g, '\n').replaceAll('\0', '');
  const delimiter = text.match(DELIMITER_LINE)?.[1] ?? guessDelimiter(text);
  const { data, errors } = parse(text.replace(DELIMITER_LINE, ''), delimiter);
  const [error] = errors;
  if (error) {
    const row = (error.row ?? 0) + 1;
    throw new UnreadableError(`The CSV has a quote in row ${row} that is not closed, or not doubled.`);
  }
  const table = tableOf(data, hasHeader);
  readColumns(table, types, delimiter);
  return { kind: 'data', value: recordsOf(table), format: 'csv', notes: table.notes };
}

function parse(text: string, delimiter: string, preview = 0) {
  // Fast mode would split the whole text, even for a preview.
  return Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview,
    ...(preview && { fastMode: false }),
  });
}

/**
 * The delimiter that gives the most rows of one width. Papa Parse's own guess goes by the average width, which
 * a title row or decimal commas mislead.
 */
function guessDelimiter(text: string): string {
  if (ONE_COLUMN_OF_NUMBERS.test(text.slice(0, 2000))) return ';';
  const scored = DELIMITERS.map((delimiter) => {
    const { data, errors } = parse(text, delimiter, SAMPLE_ROWS);
    const rows = data.filter((row) => row.some(isFilled));
    const widths = rows.map((row) => row.length).filter((width) => width > 1);
    const agreeing = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    const isRare = widths.length * 2 < rows.length && widths.length < 2;
    return { delimiter, score: isRare ? 0 : agreeing - errors.length };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.score > 0 ? best.delimiter : ',';
}

import type { SchemaType } from '../../schema/schema.ts';
import { clip } from '../../words.ts';
import { numberOrText, typedValue } from './scalars.ts';
import type { Column, Table } from './table.ts';

/** The types that a schema gives to columns, by name. */
export type ColumnTypes = [name: string, type: SchemaType | undefined][];

type DecimalMark = 'point' | 'comma';

interface TextColumn extends Column {
  /** Its distinct cells, without those that stand for no value. */
  values: string[];
}

const NO_VALUE = /^(|-|–|n\/?a|null|nan|none|#[A-Z/0]+[!?]?)$/i;

/** A zero at the start marks a code, and so does a plus. */
const NUMBERS: Record<DecimalMark, RegExp> = {
  point: /^-?(0|[1-9]\d*|[1-9]\d{0,2}([, '’\u00a0\u202f]\d{3})+)(\.\d+)?([eE][+-]\d+)?$/,
  comma: /^-?(0|[1-9]\d*|[1-9]\d{0,2}([. '’\u00a0\u202f]\d{3})+)(,\d+)?([eE][+-]\d+)?$/,
};
const LOCAL_DATE = /^(\d\d?)([./-])(\d\d?)\2(\d{4})(?: (\d\d?):(\d\d(?::\d\d)?))?$/;

/**
 * Turns the text of each column into values, where the whole column agrees on what it holds. What could be read
 * in two ways stays text, with a note.
 */
export function readColumns(table: Table, types: ColumnTypes, delimiter: string): void {
  const declared = new Map(types);
  const columns = table.columns.map((column): TextColumn => {
    const distinct = new Set(column.cells.map((cell) => String(cell ?? '').trim()));
    return { ...column, values: [...distinct].filter((value) => !NO_VALUE.test(value)) };
  });
  const marks = columns.map(({ name, values }) =>
    declared.get(name) === 'string' ? [] : marksThatFit(values),
  );
  const usualMark = fileMark(marks, delimiter);

  for (const [index, column] of columns.entries()) {
    const type = declared.get(column.name);
    const fitting = marks[index] ?? [];
    const read =
      fitting.length > 0 && type !== 'boolean'
        ? numberReader(column, fitting.length === 1 ? fitting[0] : usualMark, table.notes)
        : otherReader(column, type, table.notes);
    for (const [row, cell] of column.cells.entries()) {
      const text = String(cell ?? '').trim();
      column.cells[row] = text === '' ? null : read(text);
    }
  }
}

function marksThatFit(values: string[]): DecimalMark[] {
  const marks: DecimalMark[] = ['point', 'comma'];
  return marks.filter((mark) => values.length > 0 && values.every((value) => NUMBERS[mark].test(value)));
}

/** The mark for numbers such as 1.234, going by the columns that leave no doubt. */
function fileMark(marks: DecimalMark[][], delimiter: string): DecimalMark | undefined {
  const certain = new Set(marks.filter((fitting) => fitting.length === 1).flat());
  if (certain.size === 1) return [...certain][0];
  return certain.size === 0 && delimiter === ',' ? 'point' : undefined;
}

type Reader = (text: string) => string | number | boolean;

function numberReader({ name, values }: TextColumn, mark: DecimalMark | undefined, notes: string[]): Reader {
  const doubtful = values.find((value) => /[.,]/.test(value));
  if (!mark && doubtful) {
    notes.push(
      `Column ${shown(name)} stays text: in ${doubtful}, the mark may set off decimals or thousands.`,
    );
    return String;
  }
  if (mark === 'comma' && doubtful) notes.push(`Column ${shown(name)} was read with decimal commas.`);

  const plain = (text: string) => {
    const digits = text.replace(mark === 'comma' ? /[^\d,eE+-]/g : /[^\d.eE+-]/g, '');
    return digits.replace(',', '.');
  };
  // Versions such as 1.1 and 1.10 are not one number.
  const decimals = values.filter((value) => /^\d+\.\d+$/.test(value));
  if (mark === 'point' && new Set(decimals.map(Number)).size < decimals.length) return String;
  return (text) => (NO_VALUE.test(text) ? text : numberOrText(plain(text)));
}

function otherReader(column: TextColumn, type: SchemaType | undefined, notes: string[]): Reader {
  const { values } = column;
  if (values.length > 0 && values.every((value) => LOCAL_DATE.test(value))) return dateReader(column, notes);
  const isBoolean = !type && values.every((value) => /^(true|false)$/i.test(value));
  return (text) => typedValue(text, isBoolean ? 'boolean' : type) ?? text;
}

/** Dates become ISO 8601, so that they compare and group as dates. */
function dateReader({ name, values }: TextColumn, notes: string[]): Reader {
  const exceedsTwelve = (part: number) =>
    values.some((value) => Number(value.match(LOCAL_DATE)?.[part]) > 12);
  // No country writes the month first with points.
  const dayFirst = exceedsTwelve(1) || values.every((value) => value.includes('.'));
  if (dayFirst === exceedsTwelve(3)) {
    notes.push(`Column ${shown(name)} stays text: in ${values[0]}, the day or the month may come first.`);
    return String;
  }
  return (text) => {
    const [, first, , second, year, hour, rest] = text.match(LOCAL_DATE) ?? [];
    if (!first || !second) return text;
    const [day, month] = dayFirst ? [first, second] : [second, first];
    const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    return hour ? `${date}T${hour.padStart(2, '0')}:${rest}` : date;
  };
}

function shown(name: string): string {
  return JSON.stringify(clip(name, 40));
}

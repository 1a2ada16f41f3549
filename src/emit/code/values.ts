import type { CodeBlockWriter } from 'ts-morph';
import { propertyKey, scalarLiteral } from '../encode.ts';
import { INDENT_WIDTH, LINE_WIDTH, newWriter } from './source.ts';

/** The expression that stands for a value which is declared elsewhere. */
export type ReferenceOf = (value: object) => string | undefined;

/** What goes before a value in its object or array, and the value. */
type Part = [prefix: string, value: unknown];

function isComposite(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function partsOf(value: object): Part[] {
  if (Array.isArray(value)) return value.map((item) => ['', item]);
  const defined = Object.entries(value).filter(([, item]) => item !== undefined);
  return defined.map(([key, item]) => [`${propertyKey(key)}: `, item]);
}

/** A value on one line. An object or array that needs more than `room` gives nothing. */
function oneLine(value: unknown, room: number, referenceOf: ReferenceOf): string | undefined {
  if (!isComposite(value)) return scalarLiteral(value);
  const reference = referenceOf(value);
  if (reference !== undefined) return reference;

  let inner = '';
  for (const [prefix, item] of partsOf(value)) {
    inner += inner === '' ? prefix : `, ${prefix}`;
    const left = room - inner.length - '{  }'.length;
    if (left <= 0 || (typeof item === 'string' && item.length > left)) return undefined;
    const text = oneLine(item, left, referenceOf);
    if (text === undefined || text.length > left) return undefined;
    inner += text;
  }
  if (Array.isArray(value)) return `[${inner}]`;
  return inner === '' ? '{}' : `{ ${inner} }`;
}

/** Long lists of scalars, which are mostly enums, fill their lines. */
function writeFilled(writer: CodeBlockWriter, scalars: unknown[], width: number): void {
  let line = '';
  for (const text of scalars.map(scalarLiteral)) {
    if (line !== '' && line.length + text.length + 2 > width) {
      writer.writeLine(line);
      line = '';
    }
    line += line === '' ? `${text},` : ` ${text},`;
  }
  writer.writeLine(line);
}

/** Writes `prefix`, plain data as a literal laid out as a formatter would, and `suffix`, ending the line. */
export function writeValue(
  writer: CodeBlockWriter,
  [prefix, value]: Part,
  suffix: string,
  referenceOf: ReferenceOf = () => undefined,
): void {
  const width = LINE_WIDTH - writer.getIndentationLevel() * INDENT_WIDTH;
  const text = oneLine(value, width - prefix.length - suffix.length, referenceOf);
  if (text !== undefined || !isComposite(value)) {
    writer.writeLine(prefix + text + suffix);
    return;
  }
  const isArray = Array.isArray(value);
  writer.writeLine(prefix + (isArray ? '[' : '{'));
  writer.indent(() => {
    if (isArray && !value.some(isComposite)) writeFilled(writer, value, width - INDENT_WIDTH);
    else for (const part of partsOf(value)) writeValue(writer, part, ',', referenceOf);
  });
  writer.writeLine((isArray ? ']' : '}') + suffix);
}

export function valueText(value: unknown): string {
  const writer = newWriter();
  writeValue(writer, ['', value], '');
  return writer.toString().trimEnd();
}

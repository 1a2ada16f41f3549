import type { JsonObject } from '../../runtime/values.ts';
import { isContainer } from '../../runtime/values.ts';
import { propertyKey, scalarLiteral } from '../encode.ts';
import { INDENT, LINE_WIDTH } from './source.ts';

/** The expression that stands for a value which is declared elsewhere. */
export type ReferenceOf = (value: object) => string | undefined;

function prefixOf(parent: object, key: string): string {
  return Array.isArray(parent) ? '' : `${propertyKey(key)}: `;
}

/** A value on one line. An object or array that needs more than `room` gives nothing. */
function oneLine(value: unknown, room: number, referenceOf: ReferenceOf): string | undefined {
  if (!isContainer(value)) return scalarLiteral(value);
  const reference = referenceOf(value);
  if (reference !== undefined) return reference;

  let inner = '';
  for (const key of Object.keys(value)) {
    const item = (value as JsonObject)[key];
    if (item === undefined) continue;
    inner += (inner === '' ? '' : ', ') + prefixOf(value, key);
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
function filledLines(scalars: unknown[], indent: string): string {
  let lines = '';
  let line = '';
  for (const text of scalars.map(scalarLiteral)) {
    if (line !== '' && indent.length + line.length + text.length + 2 > LINE_WIDTH) {
      lines += `${indent}${line}\n`;
      line = '';
    }
    line += line === '' ? `${text},` : ` ${text},`;
  }
  return `${lines}${indent}${line}\n`;
}

function layOut(value: unknown, indent: string, prefix: string, referenceOf: ReferenceOf): string {
  const text = oneLine(value, LINE_WIDTH - indent.length - prefix.length - 1, referenceOf);
  if (text !== undefined || !isContainer(value)) return indent + prefix + text;

  const inner = indent + INDENT;
  const isArray = Array.isArray(value);
  let lines = '';
  if (isArray && !value.some(isContainer)) lines = filledLines(value, inner);
  else {
    for (const key of Object.keys(value)) {
      const item = (value as JsonObject)[key];
      if (item !== undefined) lines += `${layOut(item, inner, prefixOf(value, key), referenceOf)},\n`;
    }
  }
  return isArray ? `${indent}${prefix}[\n${lines}${indent}]` : `${indent}${prefix}{\n${lines}${indent}}`;
}

/** `prefix` and then plain data as a literal, laid out as a formatter would. */
export function literal(value: unknown, prefix = '', referenceOf: ReferenceOf = () => undefined): string {
  return layOut(value, '', prefix, referenceOf);
}

import { ExactInteger } from '../arguments/exact-integer.ts';
import type { ParameterStyle, WireParameter } from '../plan/request.ts';
import { isObject, type JsonObject } from '../values.ts';
import { toJson } from './body/json.ts';
import { isJsonType } from './media-types.ts';
import type { Encode } from './percent-encoding.ts';
import { encodeName } from './percent-encoding.ts';

export type Styled = Pick<WireParameter, 'name' | 'style' | 'explode' | 'mediaType'>;
export type Pair = [name: string, value: string];

const DELIMITERS: Partial<Record<ParameterStyle, string>> = {
  spaceDelimited: ' ',
  pipeDelimited: '|',
  tabDelimited: '\t',
};

export function isRecord(value: unknown): value is JsonObject {
  return isObject(value) && !(value instanceof ExactInteger);
}

function isNested(value: unknown): boolean {
  return Array.isArray(value) || isRecord(value);
}

export function textOf(value: unknown): string {
  return isNested(value) ? toJson(value) : String(value ?? '');
}

function presentEntries(value: JsonObject): [string, unknown][] {
  return Object.entries(value).filter(([, field]) => field !== null && field !== undefined);
}

/** A parameter with a media type is one string, whatever it holds. */
function contentOf({ mediaType }: Styled, value: unknown): unknown {
  if (mediaType === undefined) return value;
  return isJsonType(mediaType) ? toJson(value) : textOf(value);
}

/** The pieces of a value that a delimiter joins. */
function piecesOf(value: unknown, explode: boolean, encode: Encode): string[] {
  if (Array.isArray(value)) return value.map((item) => encode(textOf(item)));
  if (!isRecord(value)) return [encode(textOf(value))];
  const pairs = presentEntries(value).map(([key, field]) => [encode(key), encode(textOf(field))]);
  return explode ? pairs.map((pair) => pair.join('=')) : pairs.flat();
}

/** A value in a path or a header: the simple, label and matrix styles of RFC 6570. */
export function expand(parameter: Styled, given: unknown, encode: Encode): string {
  const { style = 'simple', explode = false } = parameter;
  const value = contentOf(parameter, given);
  if (style === 'simple' && typeof value !== 'object') return encode(String(value));

  const pieces = piecesOf(value, explode, encode);
  if (style === 'label') return `.${pieces.join(explode ? '.' : ',')}`;
  if (style !== 'matrix') return pieces.join(delimiterOf(style, encode));
  if (explode && isRecord(value)) return `;${pieces.join(';')}`;
  const name = encode(parameter.name);
  const values = explode ? pieces : [pieces.join(',')];
  return values.map((piece) => (piece === '' ? `;${name}` : `;${name}=${piece}`)).join('');
}

function delimiterOf(style: ParameterStyle, encode: Encode): string {
  const delimiter = DELIMITERS[style];
  return delimiter ? encode(delimiter) : ',';
}

/** A value in a query, a cookie or a form. Names are as given, and values are encoded. */
export function pairsOf(parameter: Styled, given: unknown, encode: Encode): Pair[] {
  const { name, style = 'form', explode = style === 'form' || style === 'cookie' } = parameter;
  const value = contentOf(parameter, given);
  if (!isNested(value)) return [[name, encode(textOf(value))]];
  if (style === 'deepObject') return bracketed(name, value, encode);
  if (!explode) {
    const pieces = piecesOf(value, false, encode);
    return pieces.length > 0 ? [[name, pieces.join(delimiterOf(style, encode))]] : [];
  }
  if (isRecord(value)) return presentEntries(value).flatMap(([key, field]) => repeated(key, field, encode));
  return repeated(name, value, encode);
}

/** OpenAPI leaves nesting undefined in the form style. Brackets are what frameworks read. */
function repeated(name: string, value: unknown, encode: Encode): Pair[] {
  if (!Array.isArray(value) || value.some(isNested)) return bracketed(name, value, encode);
  return value.map((item) => [name, encode(textOf(item))]);
}

/** `a[b][0]=c`, to any depth. */
function bracketed(name: string, value: unknown, encode: Encode): Pair[] {
  if (!isNested(value)) return [[name, encode(textOf(value))]];
  const entries = presentEntries(value as JsonObject);
  return entries.flatMap(([key, field]) => bracketed(`${name}[${key}]`, field, encode));
}

/** Pairs whose values are already encoded, as a query string or a form. */
export function joinPairs(pairs: Pair[]): string {
  return pairs.map(([name, value]) => `${encodeName(name)}=${value}`).join('&');
}

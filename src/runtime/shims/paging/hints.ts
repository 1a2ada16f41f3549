import { isUrl } from '../../http/hosts.ts';
import type { Reply } from '../../http/types.ts';
import type { PagingPlan, ReplyPath } from '../../plan/collection.ts';
import { isObject, type JsonObject, valueAt, wholeNumber } from '../../values.ts';
import { plainName } from '../../words.ts';
import type { Hints } from './sheet.ts';
import {
  NEXT_VALUE,
  OFFSET_INPUT,
  PAGE_INPUT,
  PAGING_HOLDER,
  SIZE_INPUT,
  signalOf,
  WRAPPER_KEY,
} from './vocabulary.ts';

const MAX_DEPTH = 3;
/** Most of a reply's headers, which say nothing of paging. */
const USUAL_HEADER = /^(content-|date$|connection|keep-alive|transfer-|cache-|access-|server|vary|etag)/;

/** Gathers what a reply says of paging, declared or not. What the plan names has the last word. */
export function readHints(
  reply: Reply,
  value: unknown,
  rowsPath: ReplyPath | undefined,
  paging: PagingPlan,
): Hints {
  const hints: Hints = {};
  if (isObject(value) && rowsPath?.length !== 0) readFields(hints, value, rowsPath ?? [], 0);
  for (const [name, text] of Object.entries(reply.headers)) {
    if (!USUAL_HEADER.test(name)) readField(hints, name, text);
  }
  if (reply.headers.link) readLinkHeader(hints, reply.headers.link);
  readRange(hints, reply);

  if ('next' in paging && paging.next)
    readPlannedNext(hints, valueAt(value, paging.next), paging.next, paging);
  if (paging.total) hints.total = wholeNumber(valueAt(value, paging.total)) ?? hints.total;
  if (paging.hasMore) hints.more = flag(valueAt(value, paging.hasMore)) ?? hints.more;
  return hints;
}

function readPlannedNext(hints: Hints, next: unknown, path: ReplyPath, paging: PagingPlan): void {
  const stated: Hints = {};
  readNext(stated, path.at(-1) ?? '', next);
  // A spec calls it a link, so it is one even if it looks like a word.
  if (paging.style === 'nextUrl' && /link|ur[li]/i.test(stated.token?.name ?? ''))
    stated.link = String(stated.token?.value);
  if (stated.link ?? stated.token) Object.assign(hints, { link: stated.link, token: stated.token });
  else if (next !== undefined && !('mayEcho' in paging)) hints.endsChain = true;
}

function readFields(hints: Hints, object: JsonObject, towardsRows: ReplyPath, depth: number): void {
  const [onPath, ...rest] = towardsRows;
  const nested: [JsonObject, ReplyPath][] = [];
  for (const [key, field] of Object.entries(object)) {
    if (key === onPath && rest.length === 0) continue;
    readField(hints, key, field);
    const plain = plainName(key);
    if (Array.isArray(field) && /^links?$/.test(plain)) readLinkList(hints, field);
    const holdsHints = key === onPath || PAGING_HOLDER.test(plain) || WRAPPER_KEY.test(plain);
    if (isObject(field) && holdsHints && signalOf(key) !== 'next')
      nested.push([field, key === onPath ? rest : []]);
  }
  if (depth === MAX_DEPTH) return;
  for (const [field, path] of nested) readFields(hints, field, path, depth + 1);
}

function readField(hints: Hints, name: string, field: unknown): void {
  const signal = signalOf(name);
  if (signal === 'next') readNext(hints, name, field);
  else if (signal === 'cursor' && isToken(field)) hints.token ??= { name, value: field };
  else if (signal === 'more') hints.more ??= flag(field);
  else if (signal === 'last' && typeof field === 'boolean') hints.more ??= !field;
  else if (signal === 'total') hints.total ??= totalIn(field);
  else if (signal === 'count' || signal === 'pages') hints[signal] ??= wholeNumber(field);
  else if (signal === undefined && wholeNumber(field) !== undefined) readEcho(hints, name, Number(field));
}

function readEcho(hints: Hints, name: string, value: number): void {
  const plain = plainName(name);
  if (SIZE_INPUT.test(plain) && value > 0) hints.size ??= value;
  else if (OFFSET_INPUT.test(plain)) hints.echo ??= { style: 'offset', name };
  else if (PAGE_INPUT.test(plain)) hints.echo ??= { style: 'page', name: 'page' };
}

/** Some APIs end a chain with a cursor of 0 or -1. */
function isToken(field: unknown): field is string | number {
  return (typeof field === 'string' || typeof field === 'number') && !/^(|0|-1|null)$/.test(String(field));
}

function readNext(hints: Hints, name: string, field: unknown): void {
  if (field === true) hints.more ??= true;
  else if (isToken(field)) {
    const isLink =
      isUrl(String(field)) || (!/token|cursor|marker|key/i.test(name) && /^\.*\/|\?/.test(String(field)));
    if (isLink) hints.link ??= String(field);
    // It outranks a field named just `cursor`, which may be this page's own.
    else if (!hints.token || signalOf(hints.token.name) === 'cursor') hints.token = { name, value: field };
  } else if (isObject(field) && Object.keys(field).length > 0) {
    // The fields of a key are a row's, whatever they are called.
    const parts = Object.entries(field).filter(
      ([key]) => NEXT_VALUE.test(plainName(key)) && !/key$/i.test(name),
    );
    for (const [key, part] of parts) readNext(hints, key, part);
    if (parts.length > 0) return;
    hints.more ??= true;
    hints.token ??= { name, value: field };
  } else if (Array.isArray(field) && field.length > 0) hints.more ??= true;
  else if (field !== undefined) hints.endsChain = true;
}

function readLinkList(hints: Hints, links: unknown[]): void {
  const next = links.filter(isObject).find((link) => (link.rel ?? link.relation) === 'next');
  const target = next?.href ?? next?.url ?? next?.uri;
  if (typeof target === 'string') hints.link ??= target;
}

/** RFC 8288. A link may have several relations, and its target may hold commas. */
function readLinkHeader(hints: Hints, header: string): void {
  for (const [, target = '', parameters = ''] of header.matchAll(/<([^<>]*)>([^<]*)/g)) {
    const relations = /\brel\s*=\s*(?:"([^"]*)|([^\s;,]*))/i.exec(parameters);
    const names = (relations?.[1] ?? relations?.[2] ?? '').toLowerCase().split(/\s+/);
    // Sentry links to a next page even when it says that the page is empty.
    if (names.includes('next') && !/\bresults="false"/.test(parameters)) hints.link ??= target;
    else if (names.some((name) => /^(next|prev|previous|first)$/.test(name))) hints.endsChain = true;
    if (names.includes('last')) hints.pages ??= wholeNumber(/[?&]page=(\d+)/.exec(target)?.[1]);
  }
}

/** `Content-Range: items 0-24/230`, which a `Range` header continues. */
function readRange(hints: Hints, { headers, status }: Reply): void {
  const range = /^(?:([\w-]+)[ =])?(\d+)-(\d+)\/(\d+|\*)$/.exec(headers['content-range'] ?? '');
  if (!range || range[1] === 'bytes') {
    if (status === 206 && hints.total === undefined) hints.more ??= true;
    return;
  }
  const [, unit, from, to, total] = range;
  const next = Number(to) + 1;
  hints.total ??= wholeNumber(total);
  if (total === '*' ? status !== 206 : next >= Number(total)) return;
  const value = `${unit ? `${unit}=` : ''}${next}-${2 * next - Number(from) - 1}`;
  hints.token ??= { name: 'next-range', value };
}

/** A search that stops counting gives `{value: 10000, relation: "gte"}`, which reaching 10,000 rows doesn't meet. */
function totalIn(field: unknown): number | undefined {
  if (!isObject(field)) return wholeNumber(field);
  const value = wholeNumber(field.value);
  return value !== undefined && field.relation === 'gte' ? value + 1 : value;
}

function flag(field: unknown): boolean | undefined {
  if (typeof field === 'object') return undefined;
  if (/^(true|1|yes)$/i.test(String(field))) return true;
  return /^(false|0|no)$/i.test(String(field)) ? false : undefined;
}

/** Whether a reply says in any way that rows follow the `count` read so far. */
export function promisesMore(hints: Hints, count: number): boolean {
  if (Math.max(hints.total ?? 0, hints.count ?? 0) > count) return true;
  return hints.more ?? (hints.link ?? hints.token) !== undefined;
}

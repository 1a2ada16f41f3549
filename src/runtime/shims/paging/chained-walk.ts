import type { InputRef } from '../../plan/request.ts';
import { isObject } from '../../values.ts';
import { promisesMore } from './hints.ts';
import { followable } from './links.ts';
import type { Reading } from './reading.ts';
import type { Address, Sheet, Walk } from './sheet.ts';
import { isWhole, looksLikeCap, noSecondPage } from './single-page.ts';
import type { PageSource } from './source.ts';
import { signalOf } from './vocabulary.ts';

/** How many pages in a row may bring only known rows before the chain counts as a loop. */
const MAX_IDLE_SHEETS = 3;

const LOOP = "The API's next cursor or link led back to rows that were already read.";

/** The input for a cursor that the spec never mentions, by the name that it came under: `next_cursor` is `cursor`. */
function guessedInput(name: string, { operation }: PageSource): InputRef | undefined {
  if (name === 'next-range') return { in: 'header', name: 'Range' };
  const bare = name.replace(/^(x-)?next[_-]?(.)/i, (_, __, letter: string) => letter.toLowerCase());
  if (
    !/^\w+$/.test(bare) ||
    operation.parameters?.some((parameter) => parameter.name === bare && !parameter.paging)
  )
    return undefined;
  return operation.body ? { in: 'body', path: [bare] } : { in: 'query', name: bare };
}

/** Where a sheet says, or its last row shows, that the next one is. */
export function nextAddress(sheet: Sheet, source: PageSource): Address | undefined {
  const { paging } = source;
  const { token, link } = sheet.hints;
  const { size } = sheet.address;
  if (token && paging.style === 'cursor') return { size, at: { input: paging.input, value: token.value } };
  const url = followable(sheet, source);
  if (url !== undefined) return { size, url };

  if (paging.style === 'lastId') {
    const row = sheet.rows.at(-1);
    const id = isObject(row) ? row[paging.idField] : row;
    const value = typeof id === 'string' || typeof id === 'number' ? id : token?.value;
    return value === undefined ? undefined : { size, at: { input: paging.input, value } };
  }
  const input = token && link === undefined ? guessedInput(token.name, source) : undefined;
  return input && token && { size, at: { input, value: token.value } };
}

const placeOf = ({ at, url }: Address) => url ?? String(at?.value);

/** Follows cursors, links or last ids from `first`, one page after another. */
export async function* walkChain(first: Sheet, source: PageSource, reading: Reading): Walk {
  const { identity } = reading;
  const visited = new Set([placeOf(first.address)]);
  let idleSheets = 0;
  let sheet = first;
  let step = reading.take(sheet);
  for (;;) {
    const { hints, rows } = sheet;
    const next = nextAddress(sheet, source);
    const isRevisit = next !== undefined && visited.has(placeOf(next));
    // A flag that compares the page with the size asked for overlooks a cap, and the last id can test it.
    const isTestable = source.paging.style === 'lastId' && reading.sheets === 1 && looksLikeCap(rows.length);
    const saysEnd = hints.more === false && !isTestable && !promisesMore(hints, reading.count);
    // An API that is never out of cursors ends by giving an empty page the cursor that led to it.
    const standsStill = rows.length === 0 && next !== undefined && placeOf(next) === placeOf(sheet.address);
    if (!next || saysEnd || standsStill) {
      const stopped = saysEnd
        ? undefined
        : whyNoEnd(sheet, sheet === first && reading.count === rows.length, source);
      yield { ...step, last: stopped === undefined };
      return stopped;
    }
    yield step;

    // Only ids can show that a cursor which stays the same, as a scroll's does, is moving on.
    if (isRevisit && (!identity.hasIds || step.fresh.length === 0)) return LOOP;
    visited.add(placeOf(next));
    const previous = sheet;
    sheet = await source.fetch(next);
    const isSame = identity.same(sheet.rows, previous.rows);
    const isById = source.paging.style === 'lastId' && next.url === undefined;
    if (isSame && !identity.hasIds && (isById || leadsWhereItCame(sheet, source))) return LOOP;

    // Some APIs take the last id as the first one to give.
    const overlap = isById && identity.opensWith(sheet.rows, previous.rows.slice(-1)) ? 1 : 0;
    if (overlap === 1 && sheet.rows.length === 1 && !sheet.hints.more && previous.rows.length > 1)
      return undefined;
    step = reading.take(sheet, overlap);
    idleSheets = sheet.rows.length > 0 && step.fresh.length === 0 ? idleSheets + 1 : 0;
    if (idleSheets > 0 && (isById || idleSheets === MAX_IDLE_SHEETS)) return whyStuck(first, source, reading);
    if (idleSheets > 0 && !nextAddress(sheet, source)) reading.doubt ??= LOOP;
  }
}

function leadsWhereItCame(sheet: Sheet, source: PageSource): boolean {
  const next = nextAddress(sheet, source);
  return next !== undefined && placeOf(next) === placeOf(sheet.address);
}

function whyStuck(first: Sheet, source: PageSource, reading: Reading): string | undefined {
  if (reading.matchesTotal) return undefined;
  if (reading.count > first.rows.length || source.paging.style !== 'lastId') return LOOP;
  if (!isWhole(first, source))
    return noSecondPage(first, 'it gives the same rows whichever id they should follow');
  reading.ledger.sawRepeat = false;
  return undefined;
}

/** Why a sheet that leads nowhere is still not the end. */
function whyNoEnd(sheet: Sheet, isOnlySheet: boolean, source: PageSource): string | undefined {
  const { hints, rows, address } = sheet;
  const { paging } = source;
  if (hints.link !== undefined && !followable(sheet, source))
    return "The next link leads off the API's origin, so it was not followed.";
  if (hints.more) return noSecondPage(sheet, 'it does not say how to get the next page');
  if (rows.length === 0) return undefined;
  if (hints.token && signalOf(hints.token.name) === 'next')
    return noSecondPage(sheet, 'no parameter takes its next cursor');
  if (paging.style === 'lastId')
    return noSecondPage(sheet, `its last row has no "${paging.idField}" to go on from`);
  if (!isOnlySheet || hints.endsChain) return undefined;

  // Where the spec names the field for the next page, leaving it out is how the API says that there is none.
  const isDeclared =
    paging.style === 'linkHeader' ||
    ('next' in paging && paging.next !== undefined && !('mayEcho' in paging));
  const isEnd = (isDeclared && rows.length !== address.size) || isWhole(sheet, source);
  return isEnd ? undefined : noSecondPage(sheet, 'it gave no cursor for the next page');
}

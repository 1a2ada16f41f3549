import type { NumberedPositioning } from '../../plan/collection.ts';
import { isNumbered } from '../../plan/collection.ts';
import { ChainedWalk } from './chained-walk.ts';
import { nextAddress, undeclaredInput } from './next-address.ts';
import { type NumberedStart, NumberedWalk } from './numbered-walk.ts';
import type { Reading } from './reading.ts';
import type { Sheet, Walk } from './sheet.ts';
import { isWhole, noSecondPage, saysMore } from './single-page.ts';
import type { PageSource } from './source.ts';

type Start = Omit<NumberedStart, 'positioning'>;

/** Goes through a collection in the way that the plan suggests, unless the first reply shows another. */
export function walkFrom(start: Start, source: PageSource, reading: Reading): Walk {
  const { first } = start;
  const { hints, address } = first;
  const { paging } = source;
  if (first.isItem) return only(first, reading);
  if (isNumbered(paging) && address.url === undefined) {
    return walkByNumber({ ...start, positioning: paging }, source, reading);
  }
  const isInChain = (hints.link ?? hints.token ?? address.url ?? address.at) !== undefined;
  const isPlannedChain = paging.style === 'lastId' || (paging.style !== 'none' && !saysMore(first));
  return isInChain || isPlannedChain
    ? new ChainedWalk(first, source, reading).walk()
    : walkUnpaged(start, source, reading);
}

async function* only(sheet: Sheet, reading: Reading): Walk {
  yield { ...reading.take(sheet), last: true };
  return undefined;
}

async function* walkByNumber(start: NumberedStart, source: PageSource, reading: Reading): Walk {
  const stopped = yield* new NumberedWalk(start, source, reading).walk();
  // Where the number did nothing, the reply may have another way on.
  const isStuck = stopped !== undefined && reading.count === start.first.rows.length;
  const next = isStuck ? nextAddress(start.first, source) : undefined;
  return next ? yield* new ChainedWalk(await source.fetch(next), source, reading).walk() : stopped;
}

/** Neither the spec nor the reply shows a way to a second page. */
async function* walkUnpaged(start: Start, source: PageSource, reading: Reading): Walk {
  const { first } = start;
  const { paging, fixedSize } = source;
  const hasLimit =
    paging.size || paging.unclear || fixedSize !== undefined || first.rows.length === first.hints.size;
  const mayBeCut = hasLimit ? !(await isWhole(first, source)) : saysMore(first);
  if (!mayBeCut) return yield* only(first, reading);

  const positioning = guessedPositioning(first, source);
  if (positioning) {
    const stopped = yield* new NumberedWalk({ ...start, positioning }, source, reading).walk();
    // A refusal of a guessed parameter proves nothing.
    if (reading.sheets > 1 || !saysMore(first)) return stopped;
  } else yield reading.take(first);
  const lacksMaximum = paging.size && paging.size.maximum === undefined && !saysMore(first);
  const lacking = lacksMaximum ? ' and no largest size (paging.maxSize)' : '';
  return noSecondPage(first, `the spec shows no way to ask for the next page${lacking}`);
}

/** A reply that counts its pages or rows probably takes a number that the spec leaves out. */
function guessedPositioning(first: Sheet, source: PageSource): NumberedPositioning | undefined {
  const { style, name } = first.hints.echo ?? { style: 'page', name: 'page' };
  const input = first.hints.echo || saysMore(first) ? undeclaredInput(name, source) : undefined;
  return input && { style, input };
}

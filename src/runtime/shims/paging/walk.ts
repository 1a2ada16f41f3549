import type { NumberedPositioning } from '../../plan/collection.ts';
import { nextAddress, walkChain } from './chained-walk.ts';
import { NumberedWalk } from './numbered-walk.ts';
import type { Reading } from './reading.ts';
import type { Sheet, Stride, Walk } from './sheet.ts';
import { fellShortOfSize, isWhole, noSecondPage, saysMore } from './single-page.ts';
import type { PageSource } from './source.ts';

export interface WalkStart {
  first: Sheet;
  stride?: Stride;
  eagerFrom: number;
}

/** Goes through a collection in the way that the plan suggests, unless the first reply shows another. */
export async function* walkFrom(start: WalkStart, source: PageSource, reading: Reading): Walk {
  const { first } = start;
  const { paging } = source;
  const { link, token } = first.hints;
  if (first.isItem) return yield* only(first, reading);

  if ((paging.style === 'page' || paging.style === 'offset') && first.address.url === undefined) {
    const stopped = yield* new NumberedWalk({ ...start, positioning: paging }, source, reading).walk();
    // The number did nothing, but the reply has another way on.
    const isStuck = stopped !== undefined && reading.count === first.rows.length;
    const next = isStuck ? nextAddress(first, source) : undefined;
    return next ? yield* walkChain(await source.fetch(next), source, reading) : stopped;
  }
  const isChained =
    link !== undefined || token !== undefined || (first.address.url ?? first.address.at) !== undefined;
  if (isChained || paging.style === 'lastId' || (paging.style !== 'none' && !saysMore(first))) {
    return yield* walkChain(first, source, reading);
  }

  const isFull = first.rows.length > 0 && first.rows.length === first.hints.size;
  const isSized = paging.size !== undefined || source.fixedSize !== undefined || paging.unclear;
  const mayBeCut = isSized || isFull ? !isWhole(first, source) : saysMore(first);
  if (!mayBeCut || (await fellShortOfSize(first, source))) return yield* only(first, reading);
  const positioning = guessedPositioning(first, source);
  if (positioning) return yield* walkByGuess({ ...start, positioning }, source, reading);
  yield reading.take(first);
  return noSecondPage(first, 'the spec shows no way to ask for the next page');
}

async function* only(sheet: Sheet, reading: Reading): Walk {
  yield { ...reading.take(sheet), last: true };
  return undefined;
}

/** A reply that counts its pages or rows probably takes a number that the spec leaves out. */
function guessedPositioning(first: Sheet, { operation }: PageSource): NumberedPositioning | undefined {
  const { style, name } = first.hints.echo ?? { style: 'page', name: 'page' };
  const isTaken = operation.parameters?.some((parameter) => parameter.name === name);
  if (isTaken || !(first.hints.echo || saysMore(first))) return undefined;
  return { style, input: operation.body ? { in: 'body', path: [name] } : { in: 'query', name } };
}

/** A refusal of a guessed parameter proves nothing, so such a walk must get beyond the first page. */
async function* walkByGuess(
  start: WalkStart & { positioning: NumberedPositioning },
  source: PageSource,
  reading: Reading,
): Walk {
  const stopped = yield* new NumberedWalk(start, source, reading).walk();
  if (reading.sheets > 1 || !saysMore(start.first)) return stopped;
  return noSecondPage(start.first, 'the spec shows no way to ask for the next page');
}

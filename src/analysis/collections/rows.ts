import type { Operation } from '../../model/api.ts';
import { singular } from '../../runtime/words.ts';
import { namesOf } from '../operation-names.ts';
import { cachedWords } from '../words.ts';
import type { Candidate, Envelope } from './envelope.ts';
import { asksForMany, asksForOne, hasPluralPath, isNamedAsItem, isNamedAsList } from './wording.ts';

function lastNoun(words: string[]): string {
  return singular(words.findLast((word) => word !== 'list') ?? '');
}

/** How far a candidate's key agrees with the operation's own name. */
function agreement({ path }: Candidate, operation: Operation): { named: boolean; endsThePath: boolean } {
  const { id, segment, endsInParameter } = namesOf(operation);
  const noun = lastNoun(cachedWords(path.at(-1) ?? ''));
  const words = endsInParameter ? id : [...segment, ...id];
  return {
    named: words.some((word) => singular(word) === noun),
    endsThePath: !endsInParameter && noun !== '' && noun === lastNoun(segment),
  };
}

function rank(candidate: Candidate, operation: Operation): number {
  const { named, endsThePath } = agreement(candidate, operation);
  const { generic, holdsObjects, side, keyed, path } = candidate;
  const isInList = /list$/i.test(path.at(-2) ?? '');
  const merits = (named ? 3 : 0) + (endsThePath ? 2 : 0) + (generic ? 4 : 0) + (holdsObjects ? 2 : 0);
  return merits + (isInList ? 1 : 0) - (side ? 3 : 0) - (keyed ? 1 : 0);
}

/** Whether the path names a field that the array only stands beside: `/transactions` is not about `balances`. */
function isAboutAnotherField({ keys }: Envelope, { path }: Candidate, operation: Operation): boolean {
  const { segment } = namesOf(operation);
  const isNamed = (key: string) => cachedWords(key).join() === segment.join();
  return hasPluralPath(operation) && keys.some(isNamed) && !path.some(isNamed);
}

/** The array or map that holds an operation's rows, unless the reply is one item that merely has some. */
export function chooseRows(
  envelope: Envelope,
  operation: Operation,
  isPaged: boolean,
): Candidate | undefined {
  const [best, second] = envelope.candidates
    .map((candidate) => ({ candidate, score: rank(candidate, operation) }))
    .sort((a, b) => b.score - a.score);
  if (!best) return undefined;
  const { candidate } = best;
  if (candidate.path.length === 0 && !candidate.keyed) return candidate;

  if (!isPaged && !candidate.generic && isAboutAnotherField(envelope, candidate, operation)) return undefined;

  const { next, more, total } = envelope.signals;
  // Some specs put the same paging links on every reply, so on an item's path only parameters count.
  const pages = isPaged || ((next ?? more) !== undefined && !isNamedAsItem(operation));
  // Picking one of several equal arrays would drop the others.
  const isRival = second?.candidate.holdsObjects && !second.candidate.side && total === undefined;
  const isDoubtful =
    second?.score === best.score ||
    (isRival && !agreement(candidate, operation).named && !isNamedAsList(operation));
  if (isDoubtful && !pages) return undefined;
  const saysList = isNamedAsList(operation);
  const known: Case = {
    ...candidate,
    ...agreement(candidate, operation),
    endsInParameter: namesOf(operation).endsInParameter,
    saysList,
    saysMany: saysList || hasPluralPath(operation) || asksForMany(operation),
    pages,
    hasTotal: total !== undefined,
  };
  return candidate.otherFields <= fieldsAllowed(known, operation) ? candidate : undefined;
}

const NEVER = -1;
const ANY = Number.POSITIVE_INFINITY;

/** What an operation's name, paging and envelope say for one candidate. */
interface Case extends Candidate {
  named: boolean;
  endsThePath: boolean;
  endsInParameter: boolean;
  saysList: boolean;
  saysMany: boolean;
  pages: boolean;
  hasTotal: boolean;
}

/** A list tool gives the fields beside the rows little room. The surer it is of a list, the more of them there may be. */
function fieldsAllowed(known: Case, operation: Operation): number {
  const { generic, named, holdsObjects, saysMany, pages } = known;
  if (known.side && !named) return fieldsBesideSideArray(known);
  if (!pages && !generic && !saysMany && asksForOne(operation)) return NEVER;
  if (known.inItem) return fieldsBesideId(known);
  if (known.keyed) {
    const isWrapped = generic && known.path.length > 0 && !known.endsInParameter;
    return saysMany || pages || isWrapped ? 1 : NEVER;
  }
  if (pages) return named || generic || saysMany || holdsObjects ? ANY : 2;
  if (isNamedAsItem(operation)) return named || (generic && !couldBeLines(known)) ? 0 : NEVER;
  return fieldsWithoutPaging(known);
}

/** Links are rows only where they are paged. */
function fieldsBesideSideArray({ path, saysMany, pages }: Case): number {
  return pages || (saysMany && !/links?$/i.test(path.join())) ? 0 : NEVER;
}

/** An order has `items` and a `total` too. */
function couldBeLines({ path }: Candidate): boolean {
  return path.at(-1)?.toLowerCase() === 'items';
}

function fieldsBesideId(known: Case): number {
  const { generic, named, holdsObjects, saysMany, pages, endsThePath, endsInParameter } = known;
  // `{id, value: ["a"]}` is one item with several values.
  if (generic && !holdsObjects && endsInParameter && !pages) return NEVER;
  const isClearList = (named || generic) && saysMany;
  if (pages && (isClearList || (generic && !endsInParameter))) return ANY;
  return endsThePath || isClearList ? 2 : NEVER;
}

function fieldsWithoutPaging(known: Case): number {
  const { generic, named, holdsObjects, saysList } = known;
  if (generic && holdsObjects && saysList) return ANY;
  if (generic && holdsObjects && known.hasTotal) return couldBeLines(known) ? 3 : ANY;
  if (generic && holdsObjects && !couldBeLines(known) && !known.endsInParameter) return ANY;
  if (!named && !generic && !saysList) {
    if (!holdsObjects) return known.endsInParameter ? NEVER : 0;
    return known.saysMany ? 2 : 0;
  }
  return (saysList ? 2 : 0) + (known.saysMany || known.endsThePath ? 2 : 0);
}

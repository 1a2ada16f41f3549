import type { PagingPlan, ReplyPath } from '../../plan/collection.ts';
import { isContainer, isObject, memoizeText, wholeNumber } from '../../values.ts';
import { anyOf, plainName } from '../../words.ts';
import { isBookkeeping, signalOf } from './vocabulary.ts';

/** Names that pass for bookkeeping in a spec, but whose values speak of the rows: a balance, a sum, a title. */
const ABOUT_ROWS = anyOf(`
  total\\w+ \\w+count title summary disclaimer
  (?:current|previous)(?!time|cursor|link|ur[li]|href|token|marker|offset|index|start)\\w+`);
/** Paging and order under names that the scan has no use for. */
const ABOUT_PAGE = anyOf('sort(?:s|ing|by)? numberofelements links? \\w*returned\\w*');
/** As whole numbers these count rows. Otherwise they are an amount or a period. */
const COUNTS_OR_TELLS = anyOf('total from to start end');
const METADATA = anyOf('\\w*meta(?:data)? info');

function isEmpty(value: unknown): boolean {
  return isContainer(value) ? Object.keys(value).length === 0 : value === null || value === '';
}

/** Whether the value settles it, where a name such as `total` or `landing_page` leaves it open. */
function isAboutRequestByValue(key: string, value: unknown): boolean | undefined {
  const name = plainName(key);
  if (COUNTS_OR_TELLS.test(name))
    return wholeNumber(isObject(value) && 'relation' in value ? value.value : value) !== undefined;
  return name.includes('page') && typeof value !== 'string' ? true : undefined;
}

function isAboutRequest(key: string): boolean {
  const name = plainName(key);
  if (signalOf(key) || ABOUT_PAGE.test(name)) return true;
  return isBookkeeping(key) && !ABOUT_ROWS.test(name);
}

/** Finds what replies hold apart from their rows and their paging, such as a currency or an opening balance. */
export class BesideRows {
  readonly #pagingPaths: string[];
  readonly #isAboutRequest = memoizeText(isAboutRequest);

  constructor(paging: PagingPlan) {
    const paths = ['next' in paging ? paging.next : undefined, paging.total, paging.hasMore];
    this.#pagingPaths = paths.flatMap((path) => path?.join('.') ?? []);
  }

  /** The fields of one reply, by dotted path. */
  fieldsOf(reply: unknown, rowsPath: ReplyPath): [string, unknown][] {
    return rowsPath.length > 0 ? this.#fieldsIn(reply, rowsPath, '') : [];
  }

  #fieldsIn(holder: unknown, [towardsRows, ...rest]: ReplyPath, prefix: string): [string, unknown][] {
    if (!isObject(holder)) return [];
    return Object.entries(holder).flatMap(([key, value]): [string, unknown][] => {
      const path = prefix + key;
      if (key === towardsRows) return rest.length > 0 ? this.#fieldsIn(value, rest, `${path}.`) : [];
      if (this.#pagingPaths.includes(path) || isEmpty(value)) return [];
      const isMetadata = towardsRows !== undefined && isObject(value) && METADATA.test(plainName(key));
      if (isMetadata) return this.#fieldsIn(value, [], `${path}.`);
      return (isAboutRequestByValue(key, value) ?? this.#isAboutRequest(key)) ? [] : [[path, value]];
    });
  }
}

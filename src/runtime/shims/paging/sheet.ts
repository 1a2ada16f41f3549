import type { InputRef } from '../../plan/request.ts';
import type { JsonObject } from '../../values.ts';

/** A page number, offset, cursor or id. A cursor that goes in a body may be an object. */
export type Place = string | number | JsonObject;

/** What a request adds to the caller's arguments to get one page. The first page may need nothing. */
export interface Address {
  size?: number;
  at?: { input: InputRef; value: Place };
  url?: string;
}

/** What a reply says of its place in the collection. Any of it may be wrong. */
export interface Hints {
  link?: string;
  /** The next cursor, and the name that it came under. */
  token?: { name: string; value: Place };
  /** It has a field for the next cursor or link, and that is empty. */
  endsChain?: boolean;
  more?: boolean;
  total?: number;
  /** A count that is either the total or this page's. */
  count?: number;
  pages?: number;
  /** The page size that the API says it applied. */
  size?: number;
  /** The field in which it gives its own offset or page number. */
  echo?: { style: 'page' | 'offset'; name: string };
}

/** One reply, read. */
export interface Sheet {
  address: Address;
  /** Where it came from. */
  url: string;
  rows: unknown[];
  hints: Hints;
  /** What it holds apart from rows and paging, by dotted path. */
  beside?: [string, unknown][];
  /** Why its rows can't be all that it should have held. */
  flaw?: string;
  /** The reply is no list at all, and stands as the one row. */
  isItem?: boolean;
}

/** How a number moves through the collection. `overlap` counts rows, and asks again for each page's last. */
export type Stride = 'page' | 'rows' | 'overlap';

/** A sheet as a walk hands it on. */
export interface Step {
  sheet: Sheet;
  /** The indexes of its rows that no earlier sheet had. */
  fresh: number[];
  stride?: Stride;
  /** The most rows that a numbered page has had. */
  fullLength?: number;
  /** The walk ends here, with nothing left to check. */
  last?: boolean;
}

/** A walk is over, for this reason if it stopped short. */
export type End = { stopped?: string };

/** Reads sheets in order. It returns why it stopped short, or nothing if it reached the end. */
export type Walk = AsyncGenerator<Step, string | undefined>;

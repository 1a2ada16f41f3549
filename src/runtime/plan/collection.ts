import type { Schema } from '../schema/schema.ts';
import type { InputRef } from './request.ts';

/** Keys from the root of a reply to a value in it. Empty for the root itself. */
export type ReplyPath = string[];

export interface PageSize {
  input: InputRef;
  default?: number;
  maximum?: number;
}

/** How the spec suggests getting the next page. It is a guess, which the scan checks against replies. */
export type PagePositioning =
  | { style: 'none' }
  | { style: 'page'; input: InputRef; first?: number }
  | { style: 'offset'; input: InputRef; first?: number }
  | { style: 'cursor'; input: InputRef; next?: ReplyPath }
  | { style: 'lastId'; input: InputRef; idField: string }
  | { style: 'nextUrl'; next: ReplyPath }
  | { style: 'linkHeader' };

export type PagingPlan = PagePositioning & {
  size?: PageSize;
  total?: ReplyPath;
  hasMore?: ReplyPath;
};

export interface CollectionPlan {
  /** Where the rows are. Absent when only a reply can tell. */
  rows?: ReplyPath;
  /** The rows are the values of an object, keyed by id or name. */
  keyed?: boolean;
  rowSchema?: Schema;
  paging: PagingPlan;
}

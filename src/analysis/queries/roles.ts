import { typeOf } from '../../runtime/schema/flatten.ts';
import { anyOf } from '../../runtime/shims/paging/vocabulary.ts';
import type { InputRole } from '../facts.ts';
import type { Input } from './inputs.ts';

const PAGING = anyOf(`
  page pages? page_?(size|number|num|no|index|token|limit|length|offset|cursor|start|after|before)
  per_?page .*_per_?page limit offset skip take top size count rows cursor marker paging pagination paginate
  (max|num|number_of)_?(results?|items|records|count|rows|entries|page_size) start_?(index|row|position)
  (next|continuation|skip|pagination|starting)_?(token|marker|key|page) starting_after ending_before
`);

const SORT = anyOf(`
  (.*_)?(sort|sorts|sorting|ordering)(_.*)? sort(by|order|field|dir|direction|key) order
  order_?(by|dir|direction|field|key)(_.*)? dir asc ascending desc descending reversed?
`);

const SELECT = anyOf(`
  (.*_)?fields fields_.* field select expand expansions? embed include includes exclude_fields columns
  projection view (field|read)_mask properties attributes with populate part props
`);

const OTHER = anyOf(`
  (.*_)?(format|callback|locale|encoding|timezone|time_zone|api_version) fmt output alt jsonp pretty(_?print)?
  indent lang language hl culture tz v ver version xgafv quota_user user_ip upload_(protocol|type)
  (.*_)?(request|trace|correlation)_id debug verbose timeout(_.*)? (no_?)?cache dry_run envelope action method
  (api_?|access_|oauth_|auth_)?(key|token) signature nonce units? precision delimiter separator download
  ref sha (.*_)?depth details? detailed full compact minimal raw html highlight facets? inlinecount
  (.*_)?(total|totals|total_count)
`);

/** Switches that add or drop a kind of row, as opposed to a part of each row. */
export const ROW_STATE = anyOf(`
  all archived deleted removed trashed inactive disabled closed hidden expired cancell?ed completed resolved
  suspended deactivated deprecated retired revoked terminated unpublished drafts? read past obsolete voided
`);

const SWITCH = /^(?:include|includes|show|with|exclude|hide|skip|omit|return|expand|embed|fetch|load)_(.+)$/;
const SORT_CHOICES = /^(asc|desc|ascending|descending)$/i;
const FORMAT_CHOICES = /^(json|xml|csv|yaml)$/i;

/** The kind of row that a switch such as `include_archived_projects` is about, if it is about rows. */
export function switchedState(key: string): string | undefined {
  return SWITCH.exec(key)?.[1]
    ?.split('_')
    .find((word) => ROW_STATE.test(word));
}

/** What an input does, by its name and values. One that nothing else explains is taken for a filter. */
export function roleByName(input: Input): InputRole {
  const { key, choices, description } = input;
  const offers = (pattern: RegExp) => choices?.some((choice) => pattern.test(String(choice)));
  if (PAGING.test(key)) return 'paging';
  if (SORT.test(key) || offers(SORT_CHOICES)) return 'sort';
  if (key === 'direction' && !choices && /sort|order/i.test(description)) return 'sort';
  if (SELECT.test(key)) return 'select';
  if (OTHER.test(key) || offers(FORMAT_CHOICES) || choices?.length === 1) return 'other';
  if (asksForSeveralItems(input)) return 'ids';
  if (typeOf(input.schema) === 'boolean' && SWITCH.test(key)) return switchedState(key) ? 'filter' : 'select';
  return 'filter';
}

function asksForSeveralItems({ key, isArray, description }: Input): boolean {
  if (/^(filter_)?(ids|uuids|guids|keys|(id|uuid)_(in|list))$/.test(key)) return true;
  return /^(filter_)?(id|uuid|guid)$/.test(key) && (isArray || /comma|list of|multiple/i.test(description));
}

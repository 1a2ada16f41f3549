import { typeOf } from '../../runtime/schema/keywords.ts';
import { isPagingName } from '../../runtime/shims/paging/vocabulary.ts';
import { memoizeText } from '../../runtime/values.ts';
import { anyOf } from '../../runtime/words.ts';
import type { InputRole } from '../facts.ts';
import type { Input } from './inputs.ts';

// These patterns are for names in snake case.

/** Besides the names that the scan knows. */
const PAGING = anyOf(`
  pages page_before (.*_)?per_?page size count rows max iterator pagin(g|ation|ate)(_.*)? return_count
  (num|number_of)_?count starting_(token|marker|key|page) ending_before`);

const SORT = anyOf(`
  (?!filter_)(.*_)?(sort|sorts|sorting|ordering)(?!_code)(_.*)? sort(by|order|field|dir|direction|key) order
  order_?(by|dir|direction|field|key)(_.*)? dir asc ascending desc descending reversed?`);

const SELECT = anyOf(`
  (.*_)?fields fields_.* field field_?groups select expand expansions? embed includes? columns projection view
  (field|read)_mask properties attributes with populate part props`);

const OTHER = anyOf(`
  (.*_)?(format|callback|locale|encoding|timezone|time_zone|api_version|mime_type) fmt output alt jsonp
  pretty(_?print)? indent lang language hl culture tz v ver version xgafv quota_user user_ip upload_(protocol|type)
  (.*_)?(request|trace|correlation)_id debug verbose timeout(_.*)? (no_?)?cache dry_run envelope action method
  (api_?|access_|oauth_|auth_)?(key|token) signature nonce (.*_)?units? precision delimiter separator download
  ref sha (.*_)?depth details? detailed full compact minimal raw html highlight facets?(_.*)? inlinecount
  (.*_)?(totals?|total_count) group_by granularity (.*_)?(width|height) dpi quality ff feature_flags? proxy`);

/** Names that are usually not filters, but are when the rows have such a field. */
const FILTER_IF_A_FIELD = anyOf('lang language action method version format key ref sha unit');

/** Kinds of row that an API may leave out, as opposed to parts of each row. */
export const ROW_STATE = anyOf(`
  all archived deleted removed trash(ed)? spam inactive disabled closed hidden invisible expired cancell?ed completed
  resolved finished ended stopped paused suspended deactivated deprecated retired revoked terminated obsolete voided
  un(published|listed|available|verified|approved) drafts? pending private blocked banned past`);

const SWITCH = /^(?:include|includes|show|with|exclude|hide|skip|omit|return|expand|embed|fetch|load)_(.+)$/;
const SORT_CHOICES = /^(asc|desc|ascending|descending|backwards)$/i;
const FORMAT_CHOICES = /^(json|xml|csv|yaml)$/i;
const TRUTH = /^(true|false)$/i;

/** Whether a name such as `include_archived_projects` switches a kind of row on or off. */
export function switchesRows(key: string): boolean {
  const words = SWITCH.exec(key)?.[1]?.split('_') ?? [];
  return words.some((word) => ROW_STATE.test(word));
}

/** Whether an input is true or false, which many specs declare as a string. */
export function isSwitch({ schema, choices, description }: Input): boolean {
  if (typeOf(schema) === 'boolean') return true;
  if (choices) return choices.every((choice) => /^(true|false|0|1)$/i.test(String(choice)));
  return (
    TRUTH.test(String(schema.default)) || /\bdefault\w*\W+(\w+\W+){0,2}(true|false)\b/i.test(description)
  );
}

const roleOfName = memoizeText((key): InputRole | undefined => {
  if (isPagingName(key) || PAGING.test(key)) return 'paging';
  if (SORT.test(key)) return 'sort';
  if (SELECT.test(key)) return 'select';
  return OTHER.test(key) ? 'other' : undefined;
});

/** What an input does, by its name and values. One that nothing else explains is taken for a filter. */
export function roleOf(input: Input): InputRole {
  const { key, choices, description, schema, field } = input;
  const offers = (pattern: RegExp) =>
    (choices ?? [schema.default]).some((choice) => pattern.test(String(choice)));
  if (offers(SORT_CHOICES) || (/^(direction|order_type)$/.test(key) && /sort|order/i.test(description)))
    return 'sort';
  if (offers(FORMAT_CHOICES)) return 'other';
  if (field && FILTER_IF_A_FIELD.test(key) && (schema.default === undefined || key.startsWith('lang')))
    return 'filter';
  if (
    /^(view|include|with)$/.test(key) &&
    !input.isArray &&
    offers(/^(active|open|archived|deleted|closed|mine)$/i)
  )
    return 'filter';

  const named = roleOfName(key);
  if (named) return named;
  if (/^(start|first|last)$/.test(key) && typeOf(schema) === 'integer' && !/time|date/i.test(description))
    return 'paging';
  if (asksForSeveralItems(input)) return 'ids';
  const addsParts =
    SWITCH.test(key) && !/^(exclude|hide)_/.test(key) && !switchesRows(key) && isSwitch(input);
  return addsParts ? 'select' : 'filter';
}

function asksForSeveralItems({ key, isArray, description }: Input): boolean {
  if (/^(filter_)?(ids|uuids|guids|keys|(id|uuid)_(in|list))$/.test(key)) return true;
  return /^(filter_)?(id|uuid|guid)$/.test(key) && (isArray || /comma|list of|multiple/i.test(description));
}

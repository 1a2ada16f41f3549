import { isObject, type JsonObject } from '../../values.ts';
import { anyOf, plainName } from '../../words.ts';
import { PAGING_HOLDER, signalOf } from './vocabulary.ts';

const ERROR_KEY = anyOf('errors? err(?:or)?(?:code|no|msg|messages?|description) fault(?:string)? exception');
const OUTCOME_KEY = anyOf(
  'ok success(?:ful)? succeeded status stat result code (?:status|result|response|return)code',
);
const MESSAGE_KEY = anyOf('(?:status)?(?:message|msg) detail reason description');

const FINE = /^(|0+|false|none|null|ok|success\w*|no error)\.?$/i;
const BAD_OUTCOME =
  /^(false|-\d+|[45]\d\d|ko|nok)$|err|fail|denied|unauth|forbid|invalid|expired|limit|throttl/i;
const BAD_NEWS =
  /error|fail|denied|unauth|not auth|forbid|invalid|expired|(log|sign) ?in|exceed|rate.?limit|too (many|large|big)|try again|unavailable|maintenance|timed? ?out/i;
const NOTHING_FOUND =
  /\bno (more |matching )?(records?|results?|rows?|items?|data|entries|matches)( (were |was )?(found|available|left))?\W*$|zero.results/i;

function isSet(field: unknown): boolean {
  if (field === null || field === undefined) return false;
  return typeof field === 'object' ? Object.values(field).some(isSet) : !FINE.test(String(field));
}

function isText(field: unknown): field is string {
  return typeof field === 'string';
}

function saysNothingFound(envelope: JsonObject): boolean {
  return Object.values(envelope).some((field) => isText(field) && NOTHING_FOUND.test(field));
}

/** Whether a reply that came with a successful status is an error all the same. */
export function reportsFailure(envelope: JsonObject, rowsKey: string | undefined, hasRows: boolean): boolean {
  const fields = Object.entries(envelope).filter(([key]) => key !== rowsKey);
  if (!hasRows && saysNothingFound(envelope)) return false;
  return fields.some(([key, field]) => {
    const name = plainName(key);
    // Beside rows, a number or a status is more likely about them than about the request.
    if (ERROR_KEY.test(name)) return isSet(field) && !(hasRows && typeof field === 'number');
    if (hasRows) return field === false && OUTCOME_KEY.test(name);
    if (OUTCOME_KEY.test(name) && typeof field !== 'object') return BAD_OUTCOME.test(String(field));
    if (MESSAGE_KEY.test(name) && isText(field)) return BAD_NEWS.test(field) && !FINE.test(field);
    return (
      isObject(field) &&
      /^(meta|status|result|response|header)$/.test(name) &&
      reportsFailure(field, rowsKey, false)
    );
  });
}

/** Whether a reply admits that the API gave up before it had all the rows, as a search that timed out does. */
export function admitsGaps(envelope: JsonObject): boolean {
  return Object.entries(envelope).some(([key, field]) => field === true && signalOf(key) === 'partial');
}

/** Whether a reply without its rows is a page with none: many APIs leave an empty array out. */
export function isEmptyPage(envelope: JsonObject, expectedKeys: ReadonlySet<string>): boolean {
  if (saysNothingFound(envelope)) return true;
  return Object.entries(envelope).every(([key, field]) => {
    const name = plainName(key);
    if (MESSAGE_KEY.test(name) && isText(field)) return FINE.test(field);
    if (OUTCOME_KEY.test(name) && /^(true|ok|success|0|200)$/i.test(String(field))) return true;
    const isOfPaging = signalOf(key) !== undefined || PAGING_HOLDER.test(name);
    return expectedKeys.has(key) || isOfPaging || /^(kind|etag|object|odatacontext|limit|offset)$/.test(name);
  });
}

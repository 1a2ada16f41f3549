import { typeOf } from '../../runtime/schema/keywords.ts';
import {
  CURSOR_INPUT,
  LAST_ID_INPUT,
  OFFSET_INPUT,
  PAGE_INPUT,
  SIZE_INPUT,
} from '../../runtime/shims/paging/vocabulary.ts';
import { memoizeText } from '../../runtime/values.ts';
import { anyOf } from '../../runtime/words.ts';
import { type Input, isNumeric } from './inputs.ts';

/** `backward` pages towards the start, which a scan never does. */
export type PagingRole = 'page' | 'offset' | 'cursor' | 'lastId' | 'size' | 'backward';

export type PagingInputs = Partial<Record<PagingRole, Input[]>>;

const CLEAR_NAMES: [PagingRole, RegExp][] = [
  ['page', PAGE_INPUT],
  ['offset', OFFSET_INPUT],
  ['cursor', CURSOR_INPUT],
  ['lastId', anyOf('start(?:ing)?after(?:id)? afterid idafter lastseenid')],
  ['size', SIZE_INPUT],
  ['backward', anyOf('end(?:ing)?before (?:prev|previous|before|end)(?:cursor|pagetoken|token) pagebefore')],
];

/** Names that mean paging only where the description or the other inputs bear it out. */
const UNCLEAR_NAMES: [PagingRole, RegExp][] = [
  ['page', anyOf('p \\w+page(?:number|num|no)?')],
  ['offset', anyOf('start from index idx pos position begin first since \\w+offset')],
  ['lastId', LAST_ID_INPUT],
  [
    'cursor',
    anyOf(
      'after next start from since iterator \\w*(?:token|cursor|position|pointer) (?:pag|continu|start|next)\\w+',
    ),
  ],
  [
    'size',
    anyOf(
      'size count max rows n num number first length results items per amount hits pagecount max(?:size|return) \\w+(?:limit|pagesize)',
    ),
  ],
  ['backward', anyOf('before last')],
];

const rolesByName = memoizeText((name) => ({
  clear: CLEAR_NAMES.find(([, pattern]) => pattern.test(name))?.[0],
  unclear: UNCLEAR_NAMES.filter(([, pattern]) => pattern.test(name)).map(([role]) => role),
}));

const ROWS = '(?:results?|items?|records?|rows?|entries|entry|elements?|objects?)';
const OF_PAGING =
  /cursor|pagina|paging|(?:next|subsequent) (?:page|set|batch)|(?:previous|prior|last) (?:page|request|response|call)|continuation/i;
const DESCRIBED: Record<PagingRole, RegExp> = {
  page: /^(the )?page\b|page (?:number|index|of)|(?:which|results?) page|pagina/i,
  offset: new RegExp(
    `\\boffset|\\bskip|pagina|paging|(?:first|start\\w*) ${ROWS}|\\bindex\\b|(?:zero|0)-based`,
    'i',
  ),
  cursor: OF_PAGING,
  lastId: OF_PAGING,
  size: /per page|page size|pagina|how many|(?:number|amount) of .{0,40}(?:return|retriev|fetch|result|item|record|page|show)|max\w* (?:number|results)/i,
  backward: OF_PAGING,
};
const TIME = /\b(?:date|time|timestamp|datetime|epoch|iso ?8601|utc|seconds|minutes|timezone)\b/i;

/** Whether an input that was given no role still speaks of paging. */
export function speaksOfPaging({ name, description }: Input): boolean {
  const isNamedSo = /^pag(e|in)|(skip|cursor|pagesize|pagenumber)$/.test(name);
  return isNamedSo || OF_PAGING.test(description);
}

function canBe(role: PagingRole, input: Input): boolean {
  const { schema, ref, name, description } = input;
  const type = typeOf(schema);
  if (type === 'object') return role === 'cursor' && ref.in === 'body' && name.endsWith('key');
  if (type === 'boolean' || ref.in === 'cookie' || schema.format?.startsWith('date')) return false;
  if (type === 'array' && !/^(integer|number)$/.test(String(schema.items?.type))) return false;
  // In a path, `{pageId}` and `{cursor}` name a thing.
  if (ref.in === 'path') return /^(page(number|num|no|size)?|offset|limit)$/.test(name) && isNumeric(input);
  if (schema.enum?.some((value) => Number.isNaN(Number(value)))) return false;
  if (role === 'cursor' && /date|time/.test(name)) return false;
  if (OF_PAGING.test(description)) return true;
  // A wiki's or a site's page.
  if (role === 'page')
    return name !== 'pageid' && (isNumeric(input) || !/\b(name|title|slug|url|path|id)\b/i.test(description));
  return role === 'size' || role === 'cursor' || !TIME.test(description);
}

/** A `page` or `offset` that takes text from the previous reply is a cursor. */
function refined(role: PagingRole, input: Input): PagingRole {
  if (role !== 'page' && role !== 'offset') return role;
  const isToken =
    !isNumeric(input) && /token|cursor|opaque|next_page|returned (by|in|from)/i.test(input.description);
  return isToken ? 'cursor' : role;
}

export function hasPosition(found: PagingInputs): boolean {
  return (found.page ?? found.offset ?? found.cursor ?? found.lastId) !== undefined;
}

function isBorneOut(role: PagingRole, input: Input, found: PagingInputs): boolean {
  const isDescribed = DESCRIBED[role].test(input.description);
  if (role === 'backward') return isDescribed;
  if (role === 'lastId') return isDescribed || found.size !== undefined;
  if (role === 'size') {
    // Alone, `comment_limit` more likely limits something inside each row.
    const isOwn = isDescribed && !input.name.endsWith('limit');
    return !found.size && (isOwn || (hasPosition(found) && isNumeric(input)));
  }
  if (hasPosition(found)) return false;
  const isSized = found.size !== undefined && !TIME.test(input.description);
  return role === 'cursor' ? isCursor(input, isDescribed, isSized) : isNumber(input, isDescribed, isSized);
}

function isCursor({ name, required }: Input, isDescribed: boolean, isSized: boolean): boolean {
  const isNamedSo = /^(after|next|iterator|continue\w+|pagination(id|key))$/.test(name);
  return !required && (isDescribed || (isNamedSo && isSized));
}

function isNumber(input: Input, isDescribed: boolean, isSized: boolean): boolean {
  const { name, description, schema } = input;
  // With no other size, `first` is the size.
  if (name === 'first' && !isSized) return false;
  if (!isNumeric(input)) return isDescribed && !/cursor|token/i.test(description);
  const countsFromStart = name === 'start' && [0, 1].includes(Number(schema.default ?? schema.minimum));
  // Nothing speaks against paging, and a page size speaks for it.
  const isLikely = isSized && description.length < 30 && name !== 'since';
  return isDescribed || countsFromStart || isLikely;
}

/** The inputs that have a part in paging, by that part. */
export function findPagingInputs(inputs: Input[]): PagingInputs {
  const found: PagingInputs = {};
  const add = (role: PagingRole, input: Input) => {
    found[role] = [...(found[role] ?? []), input];
  };
  const open = new Set<Input>();
  for (const input of inputs) {
    const { clear, unclear } = rolesByName(input.name);
    if (clear && canBe(clear, input)) add(refined(clear, input), input);
    else if (!clear && unclear.length > 0) open.add(input);
  }
  if (open.size === 0) return found;
  const mayBe = (input: Input) => rolesByName(input.name).unclear.filter((role) => canBe(role, input));

  // `start` and `count` are each too vague alone, and clear together.
  const numbers = [...open].filter(isNumeric);
  const position = numbers.find((input) => mayBe(input).some((role) => role === 'offset' || role === 'page'));
  const size = position && numbers.find((input) => input !== position && mayBe(input).includes('size'));
  if (size && !found.size && open.delete(size)) add('size', size);

  // A size can vouch for a position and a position for a size, so each input gets a second turn.
  for (const input of [...open, ...open]) {
    const role = open.has(input) ? mayBe(input).find((each) => isBorneOut(each, input, found)) : undefined;
    if (role && open.delete(input)) add(role, input);
  }
  return found;
}

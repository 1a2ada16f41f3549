import { typeOf } from '../../runtime/schema/flatten.ts';
import {
  anyOf,
  CURSOR_INPUT,
  LAST_ID_INPUT,
  OFFSET_INPUT,
  PAGE_INPUT,
  SIZE_INPUT,
} from '../../runtime/shims/paging/vocabulary.ts';
import { type Input, isNumeric } from './inputs.ts';
import { byName } from './names.ts';

/** `backward` pages towards the start, which a scan never does. */
export type PagingRole = 'page' | 'offset' | 'cursor' | 'lastId' | 'size' | 'backward';

export type PagingInputs = Partial<Record<PagingRole, Input[]>>;

const CLEAR_NAMES: [PagingRole, RegExp][] = [
  ['page', PAGE_INPUT],
  ['offset', OFFSET_INPUT],
  ['cursor', CURSOR_INPUT],
  ['lastId', LAST_ID_INPUT],
  ['size', SIZE_INPUT],
  ['backward', anyOf('end(?:ing)?before (?:prev|previous|before|end)(?:cursor|pagetoken|token) pagebefore')],
];

/** Names that mean paging only where the description or the other inputs bear it out. */
const UNCLEAR_NAMES: [PagingRole, RegExp][] = [
  ['page', anyOf('p')],
  ['offset', anyOf('start from index position begin')],
  ['cursor', anyOf('after next token start from position since startkey startfrom')],
  [
    'size',
    anyOf('size count max rows n num number first length results items per amount hits pagecount maxsize'),
  ],
  ['backward', anyOf('before last')],
];

const rolesByName = byName((name) => ({
  clear: CLEAR_NAMES.find(([, pattern]) => pattern.test(name))?.[0],
  unclear: UNCLEAR_NAMES.filter(([, pattern]) => pattern.test(name)).map(([role]) => role),
}));

const ROWS = '(?:results?|items?|records?|rows?|entries|entry|elements?|objects?)';
const DESCRIBED: Record<PagingRole, RegExp> = {
  page: /\bpage\b/i,
  offset: new RegExp(
    `offset|\\bskip|pagina|paging|(?:first|start\\w*) ${ROWS}|\\bindex\\b|(?:zero|0)-based`,
    'i',
  ),
  cursor: /cursor|pagina|paging|next (?:page|set|batch)|previous (?:page|request|response|call)|continu/i,
  lastId: /\bid\b/i,
  size: /per page|page size|pagina|how many|(?:number|amount) of .{0,40}(?:return|retriev|fetch|result|item|record|page|show)|max\w* (?:number|results)|limit/i,
  backward: /cursor|pagina|paging/i,
};
const TIME = /\b(?:date|time|timestamp|datetime|epoch|iso ?8601|utc|seconds|minutes|timezone)\b/i;

function canBe(role: PagingRole, input: Input): boolean {
  const type = typeOf(input.schema);
  if (type === 'boolean' || type === 'array' || type === 'object') return false;
  if (input.schema.format?.startsWith('date')) return false;
  if (input.ref.in === 'cookie') return false;
  // In a path, `{pageId}` and `{cursor}` name a thing.
  if (input.ref.in === 'path')
    return /^(page(number|num|no|size)?|offset|limit)$/.test(input.name) && isNumeric(input);
  if (input.name === 'pageid') return DESCRIBED.cursor.test(input.description);
  if (input.schema.enum?.some((value) => Number.isNaN(Number(value)))) return false;
  const isAboutTime = role !== 'size' && role !== 'page' && role !== 'cursor' && TIME.test(input.description);
  return !isAboutTime || DESCRIBED.cursor.test(input.description);
}

/** A `page` or `offset` that takes text from the previous reply is a cursor. */
function refined(role: PagingRole, input: Input): PagingRole {
  if (role !== 'page' && role !== 'offset') return role;
  const isToken =
    !isNumeric(input) && /token|cursor|opaque|next_page|returned (by|in|from)/i.test(input.description);
  return isToken ? 'cursor' : role;
}

function unclearRole(input: Input, found: PagingInputs): PagingRole | undefined {
  const hasPosition = Boolean(found.page ?? found.offset ?? found.cursor ?? found.lastId);
  return rolesByName(input.name).unclear.find((role) => {
    if (found[role] || !canBe(role, input)) return false;
    const isDescribed = DESCRIBED[role].test(input.description);
    if (role === 'size') return isDescribed || (hasPosition && isNumeric(input));
    if (role === 'backward') return isDescribed;
    if (hasPosition) return false;
    if (role === 'cursor')
      return isDescribed || (/^(after|next)$/.test(input.name) && isUndescribed(input, found));
    return isNumeric(input)
      ? isDescribed || isUndescribed(input, found)
      : role === 'offset' && isPlainOffset(input);
  });
}

/** Nothing speaks against paging, and a page size speaks for it. */
function isUndescribed(input: Input, found: PagingInputs): boolean {
  return found.size !== undefined && !TIME.test(input.description) && input.description.length < 30;
}

function isPlainOffset({ description }: Input): boolean {
  return DESCRIBED.offset.test(description) && !/cursor|token/i.test(description);
}

/** The inputs that have a part in paging, by that part. */
export function findPagingInputs(inputs: Input[]): PagingInputs {
  const found: PagingInputs = {};
  const add = (role: PagingRole, input: Input) => {
    found[role] = [...(found[role] ?? []), input];
  };
  const unclear: Input[] = [];
  for (const input of inputs) {
    const roles = rolesByName(input.name);
    if (roles.clear && canBe(roles.clear, input)) add(refined(roles.clear, input), input);
    else if (roles.unclear.length > 0) unclear.push(input);
  }

  // `start` and `count` are each too vague alone, and clear together.
  const vague = (role: PagingRole) =>
    unclear.find(
      (input) => rolesByName(input.name).unclear.includes(role) && isNumeric(input) && canBe(role, input),
    );
  const vagueSize = vague('size');
  if (!found.size && vagueSize && vague('offset')) add('size', vagueSize);

  // A size can vouch for a position and a position for a size, so each input gets a second turn.
  const open = new Set(unclear.filter((input) => !found.size?.includes(input)));
  for (const input of [...open, ...open]) {
    const role = open.has(input) ? unclearRole(input, found) : undefined;
    if (role && open.delete(input)) add(role, input);
  }
  return found;
}

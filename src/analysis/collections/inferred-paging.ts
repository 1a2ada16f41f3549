import type { Operation } from '../../model/api.ts';
import type {
  CursorPositioning,
  PagePositioning,
  PageSize,
  ReplyPath,
} from '../../runtime/plan/collection.ts';
import { ID_KEYS } from '../../runtime/shims/paging/vocabulary.ts';
import { wholeNumber } from '../../runtime/values.ts';
import { cachedPlainName } from '../words.ts';
import type { Envelope } from './envelope.ts';
import type { PagingInputs } from './input-roles.ts';
import type { Input } from './inputs.ts';

/** What is known of an operation when its paging is worked out. */
export interface PagingClues {
  operation: Operation;
  inputs: Input[];
  roles: PagingInputs;
  signals: Envelope['signals'];
  replyKeys: string[];
  rowFields: string[];
}

const LAST_ID_ORDER = ['startingafter', 'startafter', 'afterid', 'maxid'];
const URL_NAME = /link|ur[li]|href|path/;

export function numbered(style: 'page' | 'offset', input: Input): PagePositioning {
  const { minimum, exclusiveMinimum } = input.schema;
  const lowest = exclusiveMinimum === undefined ? minimum : exclusiveMinimum + 1;
  const stated = wholeNumber(input.schema.default) ?? lowest;
  // A spec may be wrong about where counting starts, so its word is taken only where a number must be sent.
  return {
    style,
    input: input.ref,
    ...(input.required && { required: true, first: stated === 1 ? 1 : undefined }),
  };
}

export function cursor(input: Input, next: ReplyPath | undefined): CursorPositioning {
  const given = input.schema.default;
  const start = typeof given === 'string' || typeof given === 'number' ? given : '';
  return { style: 'cursor', input: input.ref, next, ...(input.required && { start }) };
}

export function idFieldOf({ rowFields }: PagingClues): string {
  return ID_KEYS.find((key) => rowFields.includes(key)) ?? 'id';
}

const STATED_MAXIMUM =
  /(?:max(?:imum)?(?: value| allowed)?(?: is| of)?|up to|at most|between \d+ and)[\s:=`*(]+(\d[\d,]*)/i;

export function pageSize(input: Input): PageSize {
  const { schema, description } = input;
  const choices = schema.enum?.map(Number);
  const inProse = wholeNumber(STATED_MAXIMUM.exec(description)?.[1]?.replaceAll(',', ''));
  const below = schema.exclusiveMaximum === undefined ? undefined : schema.exclusiveMaximum - 1;
  return {
    input: input.ref,
    ...(input.required && { required: true }),
    default: wholeNumber(schema.default) || undefined,
    maximum: wholeNumber(choices ? Math.max(...choices) : (schema.maximum ?? below ?? inProse)) || undefined,
    ...(choices && { enumerated: true }),
  };
}

function isUrl(path: ReplyPath): boolean {
  return path.some((key) => URL_NAME.test(cachedPlainName(key)));
}

function lastIdInput({ roles }: PagingClues): Input | undefined {
  const usable = roles.lastId?.filter((input) => !input.required) ?? [];
  const preferred = LAST_ID_ORDER.map((name) => usable.find((input) => input.name === name));
  return preferred.find(Boolean) ?? usable[0];
}

function fromCursorInput(input: Input, clues: PagingClues): PagePositioning {
  const { next, cursor: echoed } = clues.signals;
  if (next && isUrl(next) && !input.required) return { style: 'nextUrl', next };
  const namesake = clues.replyKeys.find((key) =>
    [input.name, `next${input.name}`].includes(cachedPlainName(key)),
  );
  if (!next && !echoed && namesake) return { ...cursor(input, [namesake]), mayEcho: true };
  const takesId = !next && !echoed && /\b(id|identifier)\b/i.test(input.description);
  if (takesId && /after|marker|since|from/.test(input.name)) {
    return { style: 'lastId', input: input.ref, idField: idFieldOf(clues) };
  }
  return cursor(input, next);
}

export function inferPositioning(clues: PagingClues): PagePositioning {
  const { roles, signals, operation } = clues;
  const [page, offset, token] = [roles.page?.[0], roles.offset?.[0], roles.cursor?.[0]];
  const mustNumber = page?.required || offset?.required;
  // A cursor holds its place when rows shift, so it is best where the reply is known to give one.
  if (token && (signals.next ?? signals.cursor) && !mustNumber) return fromCursorInput(token, clues);
  // OData servers choose their own page size, and many refuse `$skip`.
  if (signals.next && offset?.label.startsWith('$') && !mustNumber)
    return { style: 'nextUrl', next: signals.next };
  if (page && (page.required || !offset?.required)) return numbered('page', page);
  if (offset) return numbered('offset', offset);
  if (token) return fromCursorInput(token, clues);

  const lastId = lastIdInput(clues);
  if (lastId && !signals.next) return { style: 'lastId', input: lastId.ref, idField: idFieldOf(clues) };
  if (lastId && signals.next && !isUrl(signals.next)) return cursor(lastId, signals.next);
  if (signals.next) return { style: 'nextUrl', next: signals.next };
  const hasLink = operation.responses.some(
    ({ status, headers }) => status[0] === '2' && headers.includes('link'),
  );
  return { style: hasLink ? 'linkHeader' : 'none' };
}

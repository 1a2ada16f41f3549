import type { PagingSettings } from '../../config/paging.ts';
import { InputError } from '../../model/diagnostic.ts';
import type { PagePositioning, PagingPlan, ReplyPath } from '../../runtime/plan/collection.ts';
import { operationKey } from '../../runtime/plan/operation.ts';
import type { InputRef } from '../../runtime/plan/request.ts';
import { cursor, idFieldOf, numbered, type PagingClues, pageSize } from './inferred-paging.ts';
import type { Input } from './inputs.ts';

/** A dotted path as keys. OData's annotations have a dot of their own, as in `@odata.nextLink`. */
export function replyPath(dotted: string): ReplyPath {
  return dotted.match(/@?odata\.\w+|[^.]+/g) ?? [];
}

/** The input that a config or an extension names. A spec may well leave it out. */
function inputNamed(label: string, { inputs }: PagingClues): Input {
  const declared =
    inputs.find((input) => input.label === label) ?? inputs.find((input) => input.label === `body.${label}`);
  if (declared) return declared;
  const [first, ...path] = label.split('.');
  const ref: InputRef =
    first === 'body' && path.length > 0 ? { in: 'body', path } : { in: 'query', name: label };
  return { ref, label, name: label, schema: {}, description: '', required: false };
}

function missing(key: string, { operation }: PagingClues): never {
  throw new InputError(`The paging of ${operationKey(operation)} needs "paging.${key}" in the config.`);
}

/** The style that is stated, or that a stated link implies. */
function styleOf(stated: PagingSettings, base: PagingPlan, clues: PagingClues): PagingPlan['style'] {
  if (stated.style || base.style !== 'none') return stated.style ?? base.style;
  if (stated.parameter) missing('style', clues);
  return stated.next ? 'nextUrl' : 'none';
}

function statedPositioning(stated: PagingSettings, base: PagingPlan, clues: PagingClues): PagePositioning {
  const style = styleOf(stated, base, clues);
  const inherited = 'next' in base ? base.next : undefined;
  const next = stated.next ? replyPath(stated.next) : (inherited ?? clues.signals.next);
  if (style === 'none' || style === 'linkHeader') return { style };
  if (style === 'nextUrl') return { style, next: next ?? missing('next', clues) };

  const baseInput = 'input' in base ? clues.inputs.find(({ ref }) => ref === base.input) : undefined;
  const inferred = clues.roles[style]?.[0] ?? baseInput;
  const input = stated.parameter
    ? inputNamed(stated.parameter, clues)
    : (inferred ?? missing('parameter', clues));
  if (style === 'cursor') return cursor(input, next);
  if (style === 'lastId') return { style, input: input.ref, idField: stated.idField ?? idFieldOf(clues) };
  return { ...numbered(style, input), ...(stated.first !== undefined && { first: stated.first }) };
}

/** `base` with whatever a config or an extension states put in its place. */
export function withStatedPaging(base: PagingPlan, stated: PagingSettings, clues: PagingClues): PagingPlan {
  const inherited = stated.size === false ? undefined : base.size;
  const size = stated.size ? pageSize(inputNamed(stated.size, clues)) : inherited;
  return {
    ...statedPositioning(stated, base, clues),
    size: size && stated.maxSize ? { ...size, maximum: stated.maxSize } : size,
    total: stated.total ? replyPath(stated.total) : base.total,
    hasMore: stated.hasMore ? replyPath(stated.hasMore) : base.hasMore,
  };
}

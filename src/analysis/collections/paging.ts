import type { PagingSettings } from '../../config/paging.ts';
import { InputError } from '../../model/diagnostic.ts';
import { type PagingPlan, pagingInputs } from '../../runtime/plan/collection.ts';
import { inputLabel } from '../../runtime/plan/inputs.ts';
import type { InputRef } from '../../runtime/plan/request.ts';
import type { CollectionFacts } from '../facts.ts';
import { inferPositioning, type PagingClues, pageSize } from './inferred-paging.ts';
import { speaksOfPaging } from './input-roles.ts';
import type { Input } from './inputs.ts';
import type { ExtensionPaging } from './paging-extensions.ts';
import { withStatedPaging } from './stated-paging.ts';

type PagingFacts = Pick<CollectionFacts, 'pagingEvidence' | 'pagingParameters'> & { paging: PagingPlan };

/** The config overrides a paging extension, which overrides inference. */
export function findPaging(
  clues: PagingClues,
  extension: ExtensionPaging | undefined,
  configured: PagingSettings | undefined,
): PagingFacts {
  const size = clues.roles.size?.[0];
  let paging: PagingPlan = { ...inferPositioning(clues), size: size && pageSize(size) };
  let source = '';
  try {
    if (extension)
      [paging, source] = [withStatedPaging(paging, extension.paging, clues), ` (${extension.name})`];
  } catch (error) {
    // An extension that says too little leaves the inference standing.
    if (!(error instanceof InputError)) throw error;
  }
  if (configured) [paging, source] = [withStatedPaging(paging, configured, clues), ' (config)'];
  if (configured?.style === 'none' && !configured.size) paging.size = undefined;

  const unused = configured?.style === 'none' ? [] : unusedInputs(paging, clues);
  if (unused.length > 0) paging.unused = unused.map((input) => input.ref);
  if (paging.style === 'none' && !configured && clues.inputs.some(speaksOfPaging)) paging.unclear = true;
  const taken = pagingInputs(paging);
  const parameters = clues.inputs.flatMap(({ ref, parameter }) =>
    parameter && taken.includes(ref) ? parameter : [],
  );
  return {
    paging,
    pagingEvidence: describe(paging) + source,
    pagingParameters: [...new Set(parameters)],
  };
}

/** Bounds on an id, such as `since_id`, stay with the caller: they are filters too. */
function unusedInputs(paging: PagingPlan, { roles }: PagingClues): Input[] {
  const used = pagingInputs(paging);
  const { page = [], offset = [], cursor = [], backward = [], size = [], lastId = [] } = roles;
  const afterId = lastId.filter((input) => input.name.startsWith('start'));
  return [...page, ...offset, ...cursor, ...backward, ...afterId, ...(paging.size ? size : [])].filter(
    (input) => !input.required && !used.includes(input.ref),
  );
}

function label(input: InputRef): string {
  return `"${inputLabel(input)}"`;
}

function describe(paging: PagingPlan): string {
  switch (paging.style) {
    case 'none':
      return paging.size ? `takes a size in ${label(paging.size.input)} but no position` : 'has no paging';
    case 'page':
      return `pages by number in ${label(paging.input)}`;
    case 'offset':
      return `pages by offset in ${label(paging.input)}`;
    case 'cursor':
      return `pages by a cursor in ${label(paging.input)}`;
    case 'lastId':
      return `pages by the last ${paging.idField} in ${label(paging.input)}`;
    case 'nextUrl':
      return `pages by the link under "${paging.next.join('.')}"`;
    case 'linkHeader':
      return 'pages by the Link header';
  }
}

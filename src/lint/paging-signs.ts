import type { Facts, OperationFacts } from '../analysis/facts.ts';
import type { Parameter } from '../model/api.ts';
import { flatten, shapeOf } from '../runtime/schema/flatten.ts';
import { typeOf } from '../runtime/schema/keywords.ts';
import { isPagingName, PAGING_HOLDER, signalOf } from '../runtime/shims/paging/vocabulary.ts';
import { memoizeText } from '../runtime/values.ts';
import { plainName } from '../runtime/words.ts';
import { shapesToRows } from './collections.ts';

const NAMES_A_PAGE =
  /^(pagination|paging|pager|(current)?page(info|number|size)?|perpage|offset|limit|loadmore\w*)$/;

const isPageField = memoizeText(
  (name) => NAMES_A_PAGE.test(plainName(name)) || ['next', 'more', 'pages'].includes(signalOf(name) ?? ''),
);

/** A field beside a collection's rows, or in an object such as `meta`, which shows that they are one page. */
export function pageFieldOf(operationFacts: OperationFacts, facts: Facts): string | undefined {
  const rowsPath = operationFacts.collection?.value.rows;
  const shapes = shapesToRows(operationFacts, facts);
  const envelopes = rowsPath ? shapes.slice(0, -1) : shapes;
  return envelopes
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .filter(([name]) => !rowsPath?.includes(name))
    .flatMap(([name, schema]) => {
      const holder = PAGING_HOLDER.test(plainName(name)) ? flatten(schema, facts.api.schemas) : {};
      return [name, ...Object.keys(holder.properties ?? {})];
    })
    .find(isPageField);
}

const PAGING_IN_PROSE =
  /\b(page (number|size|index)|per page|pagination|(number of|how many) (the )?(results|items|records|rows|entries))\b/i;

/** Whether a parameter may choose a page, though the scan can't use it. */
export function mayChoosePage(
  { name, in: place, schema, description = '' }: Parameter,
  { api }: Facts,
): boolean {
  // In `criteria[pageSize]`, the last part names the role.
  if (isPagingName(name.slice(name.lastIndexOf('[') + 1))) return true;
  if (place === 'header') return name.toLowerCase() === 'range';
  const shape = shapeOf(schema, api.schemas);
  if (typeOf(shape) !== 'object') return /^limit(?!_?to)/i.test(name) || PAGING_IN_PROSE.test(description);
  return shape.properties
    ? Object.keys(shape.properties).some(isPagingName)
    : !/^(filters?|where)$/i.test(name);
}

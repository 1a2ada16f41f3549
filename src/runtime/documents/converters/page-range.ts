import { ToolError } from '../../errors.ts';
import { counted } from '../../text.ts';

/** The pages that a range such as `1-3,7,20-` names, in order. Without a range, all of them. */
export function pagesIn(range: string | undefined, pageCount: number): number[] {
  const all = Array.from({ length: pageCount }, (_, index) => index + 1);
  if (range === undefined) return all;

  const spans = range.split(',').map((span) => {
    const [first = '', last = first] = span.split('-');
    return { first: Number(first), last: last.trim() === '' ? pageCount : Number(last) };
  });
  if (spans.some(({ first, last }) => first < 1 || first > pageCount || last < first)) {
    throw new ToolError(
      `pages "${range}" is not within the document, which has ${counted(pageCount, 'page')}.`,
    );
  }
  return all.filter((page) => spans.some(({ first, last }) => page >= first && page <= last));
}

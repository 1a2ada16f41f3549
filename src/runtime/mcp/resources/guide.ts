import { type Catalogue, toolsOf } from '../../catalogue.ts';
import { byProminence } from '../../discovery/prominence.ts';
import { SEARCH_TOOL } from '../../discovery/tools.ts';
import { plainText } from '../../listing/plain-text.ts';
import type { CatalogueEntry, ToolKind } from '../../plan/operation.ts';
import { countThatFit } from '../../results/measure.ts';
import { clip, counted } from '../../text.ts';
import type { Caller } from '../../tools/tool.ts';
import { instructionsFor } from '../instructions.ts';

const MOST_OPERATIONS = 80;

const SECTIONS: Record<ToolKind, (example: string) => string> = {
  list: (example) => `## Lists

A list tool such as \`${example}\` reads as many pages as it needs. Beside the API's own filters it takes:

- \`where\`: conditions that must all hold, as in \`[{"field": "owner.name", "op": "eq", "value": "Ada"}]\`. The ops are eq, ne, gt, gte, lt, lte, in, not_in, contains, starts_with and exists. In \`where_any\`, one must hold.
- \`select\`: the field paths to return. A path is dotted and passes through arrays.
- \`order_by\`: field paths, with \`-\` first for descending.
- \`limit\`, and \`cursor\` to continue the same call from its \`next_cursor\`.

\`complete\` is true only when \`items\` holds every matching row, and \`matched\` is there only when it is the true total. \`stopped\` says what ended a scan early. \`beside\` holds what the API sent with the rows, such as a currency.`,

  aggregate: (example) => `## Counts and totals

An aggregate tool such as \`${example}\` returns figures in place of rows. It takes the list's filters, \`group_by\` (paths; \`created:month\` buckets a date by day, week, month or year) and \`metrics\` (\`sum:amount\`; also avg, min, max, median, p95 and count_distinct). Every group has a \`count\`. The figures cover every row only when \`complete\` is true.`,

  batch: (example) => `## Batches

A batch tool such as \`${example}\` makes one request for each argument object in \`each\`. Arguments beside \`each\` apply to all. Results keep their order, each with an \`outcome\`: done, failed, unknown (a write that may have happened) or not_attempted.`,

  call: () => `## Replies and files

A result is JSON, which \`select\` narrows on reads. What doesn't fit is shortened under a changed key, with a note on how to get it. PDF, Word, Excel and HTML replies come as text: continue with \`cursor\`, or search with \`find\`. Send a file as \`{"filename": …, "text": …}\`, or with \`base64\` in place of \`text\`.`,
};

function lineOf(entry: CatalogueEntry): string {
  const names = toolsOf(entry).map(({ name }) => `\`${name}\``);
  const summary = plainText(entry.summary, 120) || `${entry.method} ${entry.path}`;
  return `- ${names.join(', ')} (${entry.effect}): ${summary}`;
}

/** How to use this server, in Markdown. It explains only the shims that the caller has. */
export async function guideText(catalogue: Catalogue, caller: Caller, maxChars: number): Promise<string> {
  const { title, mode } = catalogue.server;
  const all = await catalogue.entries(caller);
  const entries = all.length > MOST_OPERATIONS ? byProminence(all) : all;
  const sections = Object.entries(SECTIONS).flatMap(([kind, section]) => {
    const example = entries.find((entry) => entry.kinds.some((one) => one === kind));
    const tool = example && toolsOf(example).find((one) => one.kind === kind);
    return tool ? [section(tool.name)] : [];
  });
  const opening = [
    `# ${plainText(title, 100)}`,
    instructionsFor(catalogue, caller),
    ...sections,
    '## Tools',
  ].join('\n\n');

  const lines = entries.slice(0, MOST_OPERATIONS).map(lineOf);
  const shown = lines.slice(0, countThatFit(lines, maxChars - opening.length - 100));
  const others = counted(all.length - shown.length, 'more operation');
  const closing =
    shown.length < all.length
      ? `\n\n${others}: see ${mode === 'discovery' ? SEARCH_TOOL : 'the list of tools'}.`
      : '';
  return clip(`${opening}\n\n${shown.join('\n')}${closing}`, maxChars);
}

import { isDeepStrictEqual } from 'node:util';
import { fitValue } from '../results/fit.ts';
import { sizeUpTo } from '../results/measure.ts';
import { clip } from '../text.ts';
import type { ToolCall } from '../tools/tool.ts';
import type { JsonObject } from '../values.ts';
import type { Page } from './paging/scan.ts';

const USUAL_CHARS = 1000;
const USUAL_SHARE = 0.1;
const WIDE_SHARE = 0.6;
/** With less room than this, a shortened value would show nothing. */
const LEAST_CHARS = 40;
const NAMES_CHARS = 200;
const ADVICE = 'For more of beside, call the list tool with limit 1 and no select.';

/** The fields beside the rows that all pages agree on. One that differs is about its own page, and not the whole. */
export class SharedFields {
  #agreed: Map<string, unknown> | undefined;
  readonly #differing = new Set<string>();

  add({ beside, rows }: Page): void {
    // A page past the end often has nothing at all.
    if (this.#agreed && rows.length === 0) return;
    this.#agreed ??= new Map(beside);
    for (const [path, value] of beside) {
      if (!isDeepStrictEqual(this.#agreed.get(path), value)) this.#differing.add(path);
    }
    for (const path of this.#agreed.keys()) {
      if (!beside.some(([other]) => other === path)) this.#differing.add(path);
    }
  }

  /** What a result shows of them, given the room that its rows have. `isWide` gives them most of it. */
  shown(maxChars: number, { redact }: ToolCall, isWide = false): { beside?: JsonObject; notes: string[] } {
    const differing = clip([...this.#differing].join(', '), NAMES_CHARS);
    const notes = differing
      ? [`Left out of beside, because it differs from page to page: ${differing}.`]
      : [];
    const agreed = [...(this.#agreed ?? [])].filter(([path]) => !this.#differing.has(path));
    if (agreed.length === 0) return { notes };

    const room = isWide ? maxChars * WIDE_SHARE : Math.min(maxChars * USUAL_SHARE, USUAL_CHARS);
    const whole = Object.fromEntries(agreed);
    if (room < LEAST_CHARS && sizeUpTo(whole, room) > room) return { notes: [...notes, ADVICE] };
    const advice = isWide ? 'The rest is beyond --max-result-chars.' : ADVICE;
    const fitted = fitValue(whole, Math.floor(room), { redact, advice });
    return { beside: fitted.value as JsonObject, notes: [...notes, ...fitted.notes] };
  }
}

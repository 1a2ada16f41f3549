import type { Reply } from '../../http/types.ts';
import type { InputRef } from '../../plan/request.ts';
import type { Address, Sheet } from './sheet.ts';
import type { PageSource } from './source.ts';

/** Replies wait as bytes, and no more than about this many. */
const MAX_WAITING_BYTES = 32 * 2 ** 20;

interface Pending {
  position: number;
  reply: Promise<Reply>;
}

/** Numbered pages, fetched before they are needed where their numbers can be foreseen. */
export class ReadAhead {
  size: number | undefined;
  readonly #source: PageSource;
  readonly #input: InputRef;
  /** Not a Map, whose outgrown tables would keep every reply until a full garbage collection. */
  #pending: Pending[] = [];
  #window = 1;
  #lastBytes = 1;

  constructor(source: PageSource, input: InputRef, size: number | undefined) {
    this.#source = source;
    this.#input = input;
    this.size = size;
  }

  address(position: number, size = this.size): Address {
    return { size, at: { input: this.#input, value: position } };
  }

  /** Starts on up to `most` pages, `distance` apart. It starts with few, since most collections are small. */
  expect(position: number, distance: number, most: number): void {
    const { limits, budget } = this.#source.call;
    this.#window = Math.min(this.#window * 2, limits.concurrency);
    // Guesses must leave most of the budget for requests that are surely needed.
    const affordable = Math.min(budget.remainingRequests / 4, MAX_WAITING_BYTES / this.#lastBytes);
    const count = Math.floor(Math.min(this.#window, most, affordable));
    if (!this.#pendingAt(position)) this.#pending = [];
    for (let ahead = 0; ahead < count; ahead++) {
      const next = position + ahead * distance;
      if (this.#pendingAt(next)) continue;
      const reply = this.#source.send(this.address(next));
      // Its failure matters only if the walk gets that far.
      reply.catch(() => {});
      this.#pending.push({ position: next, reply });
    }
  }

  async fetch(position: number): Promise<Sheet> {
    const address = this.address(position);
    const pending = this.#pendingAt(position);
    this.#pending = this.#pending.filter((other) => other !== pending);
    const reply = await (pending?.reply ?? this.#source.send(address));
    this.#lastBytes = Math.max(reply.bytes.length, 1);
    return this.#source.read(address, reply);
  }

  #pendingAt(position: number): Pending | undefined {
    return this.#pending.find((pending) => pending.position === position);
  }
}

import type { RequestContext } from './types.ts';
import { timerDelay, withinCall } from './waiting.ts';

/** Lets requests through in order of arrival, within a concurrency limit and an optional rate. */
export class Gate {
  readonly #waiting = new Set<() => void>();
  readonly #spacingMs: number;
  #vacancies: number;
  #opensAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(concurrency: number, requestsPerSecond?: number) {
    this.#vacancies = concurrency;
    this.#spacingMs = requestsPerSecond ? 1000 / requestsPerSecond : 0;
  }

  /** Gives a promise only if the request has to wait. Whoever gets through must `leave`. */
  enter(context?: RequestContext): Promise<void> | undefined {
    if (this.#waiting.size === 0 && this.#take()) return undefined;
    const { promise: admitted, resolve: admit } = Promise.withResolvers<void>();
    this.#waiting.add(admit);
    if (!context) return admitted;
    return withinCall(admitted, context, () => {
      // It may have been let in just as it gave up.
      if (!this.#waiting.delete(admit)) this.leave();
    });
  }

  leave(): void {
    this.#vacancies++;
    this.#admitWaiting();
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #admitWaiting(): void {
    for (const admit of this.#waiting) {
      if (!this.#take()) return;
      this.#waiting.delete(admit);
      admit();
    }
  }

  #take(): boolean {
    if (this.#vacancies <= 0) return false;
    if (this.#spacingMs > 0) {
      const now = performance.now();
      if (now < this.#opensAt) {
        this.#reopenIn(this.#opensAt - now);
        return false;
      }
      this.#opensAt = now + this.#spacingMs;
    }
    this.#vacancies--;
    return true;
  }

  #reopenIn(ms: number): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#admitWaiting();
    }, timerDelay(ms));
  }
}

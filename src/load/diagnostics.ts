import type { Diagnostic } from '../model/diagnostic.ts';
import type { Location } from '../model/location.ts';

/** Gathers flaws, each once however many operations share the component that has it. */
export class Diagnostics {
  readonly #found = new Map<string, Diagnostic>();

  /** Something of the spec is lost. */
  error(location: Location, message: string): void {
    this.#add({ severity: 'error', message, location });
  }

  /** The flaw was worked around. */
  warn(location: Location, message: string): void {
    this.#add({ severity: 'warning', message, location });
  }

  list(): Diagnostic[] {
    return [...this.#found.values()];
  }

  #add(diagnostic: Diagnostic): void {
    const { location, message } = diagnostic;
    this.#found.set(`${message} ${location.file}#${location.pointer}`, diagnostic);
  }
}

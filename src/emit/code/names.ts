import { wordsOf } from '../../runtime/words.ts';

const MAX_NAME_WORDS = 12;

const RESERVED_WORDS = `arguments await break case catch class const continue debugger default delete do else
  enum eval export extends false finally for function if implements import in instanceof interface let new
  null package private protected public return static super switch this throw true try typeof undefined var
  void while with yield`.split(/\s+/);

/** An ASCII identifier, whatever the text. `fallback` stands in for, or before, what can't start one. */
export function pascalCase(text: string, fallback: string): string {
  const words = wordsOf(text).slice(-MAX_NAME_WORDS);
  const name = words.map(upperFirst).join('');
  return /^[A-Z]/.test(name) ? name : fallback + name;
}

export function upperFirst(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export function lowerFirst(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

/** Hands out each identifier once, and never a reserved word. */
export class NameScope {
  /** The last number that was added to each name. */
  readonly #taken: Map<string, number>;

  constructor(taken: string[] = []) {
    this.#taken = new Map([...RESERVED_WORDS, ...taken].map((name) => [name, 1]));
  }

  claim(wanted: string): string {
    let name = wanted;
    let number = this.#taken.get(wanted) ?? 1;
    while (this.#taken.has(name)) name = `${wanted}${++number}`;
    this.#taken.set(name, 1).set(wanted, number);
    return name;
  }
}

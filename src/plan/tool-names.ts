import { MAX_TOOL_NAME_LENGTH } from '../config/schema.ts';
import type { Operation } from '../model/api.ts';
import { InputError } from '../model/diagnostic.ts';
import { operationKey, type ToolKind, toolName } from '../runtime/plan/operation.ts';
import { pathWords } from '../runtime/plan/paths.ts';
import { wordsOf } from '../runtime/words.ts';
import { joinWithin, nameWords } from './name-words.ts';

export interface NameRequest {
  operation: Operation;
  kinds: ToolKind[];
  /** From the config. It is used as written. */
  configured?: string;
  /** From an earlier run, which clients' allow-lists may hold. */
  remembered?: string;
  /** From a spec extension. It stands in for the operationId. */
  suggested?: string;
}

export interface ToolNames {
  name: string;
  shimStem?: string;
}

/** Gives every operation and shim a unique name. Names with the better claim are handed out first. */
export function nameTools(requests: NameRequest[]): Map<NameRequest, ToolNames> {
  const registry = new NameRegistry();
  for (const request of requests) registry.claimConfigured(request);
  for (const request of requests) registry.claim(request, request.remembered);
  registry.nameShims();

  const wordsByRequest = new Map(requests.map((request) => [request, requestWords(request)]));
  const hasOwnId = (request: NameRequest) => Boolean(request.suggested ?? request.operation.operationId);
  for (const [request, words] of wordsByRequest) {
    const natural = words.join('_');
    if (hasOwnId(request) && natural.length <= roomFor(request)) registry.claim(request, natural);
  }
  registry.nameShims();

  for (const [request, words] of wordsByRequest) registry.invent(request, words);
  return registry.names;
}

function requestWords({ operation, suggested }: NameRequest): string[] {
  return nameWords(suggested ? { ...operation, operationId: suggested } : operation);
}

function shimKinds(request: NameRequest): ToolKind[] {
  return request.kinds.slice(1);
}

/** How long a name can be and still leave room for its shims' suffixes. */
function roomFor(request: NameRequest): number {
  const suffixLengths = shimKinds(request).map((kind) => toolName({ name: '' }, kind).length);
  return MAX_TOOL_NAME_LENGTH - Math.max(0, ...suffixLengths);
}

class NameRegistry {
  readonly names = new Map<NameRequest, ToolNames>();
  readonly #taken = new Set<string>();
  readonly #lastNumber = new Map<string, number>();
  #awaitingShims: [NameRequest, ToolNames][] = [];

  claimConfigured(request: NameRequest): void {
    if (request.configured !== undefined && !this.claim(request, request.configured)) {
      const key = operationKey(request.operation);
      throw new InputError(
        `The config gives the name "${request.configured}" to both ${key} and another operation.`,
      );
    }
  }

  claim(request: NameRequest, name: string | undefined): boolean {
    if (name === undefined || this.names.has(request) || this.#taken.has(name)) return false;
    const names = { name };
    this.#taken.add(name);
    this.names.set(request, names);
    this.#awaitingShims.push([request, names]);
    return true;
  }

  /** Shims are named after the operations of the same standing, so that none takes an operation's name. */
  nameShims(): void {
    for (const [request, names] of this.#awaitingShims) {
      const kinds = shimKinds(request);
      const isFree = (name: string) => kinds.every((kind) => !this.#taken.has(toolName({ name }, kind)));
      if (names.name.length > roomFor(request) || !isFree(names.name)) {
        names.shimStem = this.#numbered(names.name.split('_'), roomFor(request), isFree);
      }
      for (const kind of kinds) this.#taken.add(toolName(names, kind));
    }
    this.#awaitingShims = [];
  }

  /** Shortens a name that is too long, and tells one that is taken apart by its path or method. */
  invent(request: NameRequest, words: string[]): void {
    if (this.names.has(request)) return;
    const room = roomFor(request);
    const isFree = (name: string) =>
      request.kinds.every((kind) => !this.#taken.has(toolName({ name }, kind)));
    for (const candidate of variations(words, request.operation, room)) {
      if (isFree(candidate) && this.claim(request, candidate)) break;
    }
    if (!this.names.has(request)) this.claim(request, this.#numbered(words, room, isFree));
    this.nameShims();
  }

  #numbered(words: string[], room: number, isFree: (name: string) => boolean): string {
    const plain = joinWithin(words, room);
    let name = plain;
    let number = this.#lastNumber.get(plain) ?? 1;
    while (!isFree(name)) {
      const suffix = `_${++number}`;
      name = joinWithin(words, room - suffix.length) + suffix;
    }
    this.#lastNumber.set(plain, number);
    return name;
  }
}

function* variations(words: string[], operation: Operation, room: number): Generator<string> {
  const plain = joinWithin(words, room);
  yield plain;
  const used = new Set(plain.split('_'));
  const clues = [...words, ...pathWords(operation.path).reverse(), ...wordsOf(operation.method)];
  for (const clue of new Set(clues)) {
    if (used.has(clue) || clue.length < 3 || clue.length > room / 2) continue;
    yield `${joinWithin(words, room - clue.length - 1)}_${clue}`;
  }
}

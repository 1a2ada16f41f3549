import { unescape as percentDecode } from 'node:querystring';
import {
  displayPath,
  type Location,
  type Position,
  pointerKeys,
  type Sources,
} from '../../model/diagnostic.ts';
import { isObject, memoize, valueAt } from '../../runtime/values.ts';
import type { Document } from '../text/document.ts';
import { type Identifiers, indexIdentifiers } from './identifiers.ts';
import { addressOf, parseRef } from './urls.ts';

/** A value in a spec, and where it stands. */
export interface Located<Value = unknown> {
  value: Value;
  location: Location;
}

export interface BrokenRef {
  problem: string;
}

/** The files of one spec, and the way from a `$ref` to its target. */
export class SpecFiles implements Sources {
  readonly root: Document;
  readonly #byFile = new Map<string, Document>();
  /** A file, or why it was not read. */
  readonly #byAddress = new Map<string, Document | BrokenRef>();
  readonly #identifiersOf = memoize(indexIdentifiers);
  readonly #resolvedIn = memoize((_: Document) => new Map<string, Located | BrokenRef>());

  constructor(root: Document) {
    this.root = root;
    this.add(addressOf(root.url), root);
  }

  add(address: string, outcome: Document | BrokenRef): void {
    this.#byAddress.set(address, outcome);
    if ('problem' in outcome) return;
    this.#byFile.set(outcome.file, outcome);
    const self = selfOf(outcome);
    if (self && !this.#byAddress.has(self.href)) this.#byAddress.set(self.href, outcome);
  }

  /** Keeps a file that no `$ref` leads to, such as an overlay, for the sake of locations in it. */
  addSource(document: Document): void {
    if (!this.#byFile.has(document.file)) this.#byFile.set(document.file, { ...document, refs: new Set() });
  }

  /** The addresses of the files that a document refers to and that are still to be read. */
  missingFrom(document: Document): string[] {
    const outward = [...document.refs].filter((ref) => !ref.startsWith('#'));
    const missing = outward.filter((ref) => !this.#identifiers(document)?.declares(ref));
    const addresses = missing.flatMap((ref) => this.#addressOf(ref, document) ?? []);
    return [...new Set(addresses)].filter((address) => !this.#byAddress.has(address));
  }

  /** Whether any `$ref`, even one in an example, may lead nowhere. */
  hasDoubtfulRefs(): boolean {
    return [...this.#byFile.values()].some(({ file, refs }) =>
      [...refs].some((ref) => 'problem' in this.resolve(ref, { file, pointer: '' })),
    );
  }

  resolve(ref: string, from: Location): Located | BrokenRef {
    const document = this.#byFile.get(from.file) ?? this.root;
    const identified = this.#identifiers(document)?.find(ref, from.pointer);
    if (identified) return identified;

    const resolved = this.#resolvedIn(document);
    const target = resolved.get(ref) ?? this.#lookUp(ref, document);
    resolved.set(ref, target);
    return target;
  }

  /** What a Reference Object stands for, through any chain of them. Keys beside a `$ref` win over its target's. */
  follow(start: Located): Located | BrokenRef {
    let { value, location } = start;
    let overrides: object | undefined;
    const passed: unknown[] = [];
    while (isObject(value) && typeof value.$ref === 'string') {
      const { $ref, ...beside } = value;
      if (passed.includes(value)) return { problem: `$ref "${$ref}" leads back to itself` };
      passed.push(value);
      const target = this.resolve($ref, location);
      if ('problem' in target) return target;
      if (Object.keys(beside).length > 0) overrides = { ...beside, ...overrides };
      ({ value, location } = target);
    }
    return { value: overrides && isObject(value) ? { ...value, ...overrides } : value, location };
  }

  text(file: string): string | undefined {
    return this.#byFile.get(file)?.text;
  }

  positions(locations: Location[]): Position[] {
    const pointersByFile = new Map<string, string[]>();
    for (const { file, pointer } of locations) {
      if (!pointersByFile.get(file)?.push(pointer)) pointersByFile.set(file, [pointer]);
    }
    const found = new Map<string, Iterator<Position, undefined> | undefined>();
    for (const [file, pointers] of pointersByFile) {
      found.set(file, this.#byFile.get(file)?.positions(pointers).values());
    }
    return locations.map(({ file }) => found.get(file)?.next().value ?? { line: 1, column: 1 });
  }

  #identifiers(document: Document): Identifiers | undefined {
    return document.hasIdentifiers ? this.#identifiersOf(document) : undefined;
  }

  #lookUp(ref: string, from: Document): Located | BrokenRef {
    const broken = (cause: string) => ({ problem: `$ref "${ref}" can't be followed: ${cause}` });
    const { path, fragment } = parseRef(ref);
    const document = path === '' ? from : this.#byAddress.get(this.#addressOf(ref, from) ?? '');
    if (!document) return broken('it names no file that can be read');
    if ('problem' in document) return broken(document.problem);

    const { file } = document;
    // Many tools write `#definitions/Pet`, and many leave a `%` in a name as it is.
    const written = fragment === '' || fragment.startsWith('/') ? fragment : `/${fragment}`;
    for (const pointer of [percentDecode(written), written]) {
      const value = valueAt(document.value, pointerKeys(pointer));
      if (value !== undefined) return { value, location: { file, pointer } };
    }
    const anchored = this.#identifiers(document)?.find(`#${fragment}`, '');
    return anchored ?? broken(`${document === from ? 'this file' : displayPath(file)} has nothing there`);
  }

  #addressOf(ref: string, from: Document): string | undefined {
    const base = selfOf(from) ?? from.url;
    const path = parseRef(ref).path.replaceAll('\\', '/');
    if (!URL.canParse(path, base.href)) return undefined;
    const address = addressOf(new URL(path, base));
    if (this.#byAddress.has(address)) return address;

    // `$self` is a name. Files that are named beside it are looked for beside the file that was read.
    const site = new URL('/', base.protocol.startsWith('http') ? base : from.url).href;
    const isBeside = base !== from.url && (!URL.canParse(path) || address.startsWith(site));
    return isBeside ? addressOf(new URL(relativeUrl(base, address, path), from.url)) : address;
  }
}

/** The URI that an OpenAPI 3.2 document gives itself. */
function selfOf({ value, url }: Document): URL | undefined {
  const self = valueAt(value, ['$self']);
  return typeof self === 'string' && URL.canParse(self, url.href) ? new URL(self, url) : undefined;
}

function relativeUrl(base: URL, address: string, written: string): string {
  const folder = new URL('.', base).href;
  return address.startsWith(folder) ? `./${address.slice(folder.length)}` : written;
}

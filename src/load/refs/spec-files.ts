import { unescape as percentDecode } from 'node:querystring';
import {
  childLocation,
  displayPath,
  type Location,
  type Position,
  pointerKeys,
  type Sources,
} from '../../model/location.ts';
import { isUrl } from '../../runtime/http/hosts.ts';
import { isObject, memoize, valueAt } from '../../runtime/values.ts';
import { MAX_NESTING } from '../limits.ts';
import type { Document } from '../text/document.ts';
import { type Identifiers, indexIdentifiers } from './identifiers.ts';
import { addressOf, parseRef, selfOf, targetAddress } from './urls.ts';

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

  /** How many look-ups are waiting on one another. */
  #depth = 0;

  /** Overlays are kept only for the sake of locations in them. */
  constructor(root: Document, overlays: Document[]) {
    this.root = root;
    for (const overlay of overlays) this.#byFile.set(overlay.file, { ...overlay, refs: new Set() });
    this.add(addressOf(root.url), root);
    if (isUrl(root.file)) this.add(root.file, root);
  }

  add(address: string, outcome: Document | BrokenRef): void {
    this.#byAddress.set(address, outcome);
    if ('problem' in outcome) return;
    this.#byFile.set(outcome.file, outcome);
    const self = selfOf(outcome);
    if (self && !this.#byAddress.has(self.href)) this.#byAddress.set(self.href, outcome);
  }

  /** The addresses of the files that a document refers to and that are still to be read. */
  missingFrom(document: Document): string[] {
    const outward = [...document.refs].filter((ref) => !ref.startsWith('#'));
    const missing = outward.filter((ref) => !this.#identifiers(document)?.declares(ref));
    const addresses = missing
      .map((ref) => this.#addressOf(ref, document))
      .filter((to) => typeof to === 'string');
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
    const known = resolved.get(ref);
    if (known) return known;
    if (this.#depth > MAX_NESTING) return loop(ref);

    // The way to its target may pass through this same `$ref`.
    resolved.set(ref, loop(ref));
    this.#depth++;
    const target = this.#lookUp(ref, document);
    this.#depth--;
    resolved.set(ref, target);
    return target;
  }

  /** What a Reference Object stands for, through any chain of them. Keys beside a `$ref` win over its target's. */
  follow(start: Located): Located | BrokenRef {
    let { value, location } = start;
    if (!isObject(value) || value.$ref === undefined) return start;
    let overrides: object | undefined;
    const passed = new Set<unknown>();
    while (isObject(value) && typeof value.$ref === 'string') {
      const { $ref, ...beside } = value;
      if (passed.has(value)) return loop($ref);
      passed.add(value);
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
    for (const { file, pointer } of locations) pointersByFile.getOrInsert(file, []).push(pointer);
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
    const address = path === '' ? addressOf(from.url) : this.#addressOf(ref, from);
    if (typeof address !== 'string') return broken(address.problem);
    const document = this.#byAddress.get(address) ?? { problem: 'it names no file that was read' };
    if ('problem' in document) return broken(document.problem);

    // Many tools write `#definitions/Pet`, and many leave a `%` in a name as it is.
    const written = fragment === '' || fragment.startsWith('/') ? fragment : `/${fragment}`;
    const pointers = written.includes('%') ? [percentDecode(written), written] : [written];
    // In a part that was cut from one file, `#/components/…` still means the first file's.
    const meansRoot =
      path === '' && from !== this.root && /^\/(components|definitions|parameters|responses)\//.test(written);
    for (const candidate of meansRoot ? [document, this.root] : [document]) {
      for (const pointer of pointers) {
        const target = this.#descend(candidate, pointer);
        if (target) return target;
      }
    }
    const anchored = this.#identifiers(document)?.find(`#${fragment}`, '');
    return (
      anchored ?? broken(`${document === from ? 'this file' : displayPath(document.file)} has nothing there`)
    );
  }

  /** What a pointer leads to. It may pass through a `$ref`, as in `schemas: {$ref: schemas.yaml}`. */
  #descend({ value: root, file }: Document, pointer: string): Located | undefined {
    const keys = pointerKeys(pointer);
    const value = valueAt(root, keys);
    if (value !== undefined) return { value, location: { file, pointer } };

    let reached: Located = { value: root, location: { file, pointer: '' } };
    for (const key of keys) {
      const holder = valueAt(reached.value, [key]) === undefined ? this.follow(reached) : reached;
      if ('problem' in holder) return undefined;
      reached = { value: valueAt(holder.value, [key]), location: childLocation(holder.location, key) };
    }
    return reached.value === undefined ? undefined : reached;
  }

  #addressOf(ref: string, from: Document): string | BrokenRef {
    const address = targetAddress(ref, from, (known) => this.#byAddress.has(known));
    if (address === undefined) return { problem: 'it is not a valid URL' };
    const leavesTheWeb = isUrl(from.file) && address.startsWith('file:');
    return leavesTheWeb ? { problem: 'a file from a URL may not refer to a local one' } : address;
  }
}

function loop(ref: string): BrokenRef {
  return { problem: `$ref "${ref}" leads back to itself` };
}

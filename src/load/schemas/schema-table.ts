import { posix } from 'node:path';
import { childLocation, type Location, pointerKeys, pointerOf } from '../../model/location.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import { isObject, memoize, valueAt } from '../../runtime/values.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { objectOf } from '../openapi/fields.ts';
import type { BrokenRef, Located, SpecFiles } from '../refs/spec-files.ts';
import { Inheritance } from './inheritance.ts';
import { normalise } from './normalise.ts';
import type { SchemaScope } from './scope.ts';

interface Entry extends Located {
  name: string;
  /** The one `{ $ref }` object that every plain reference to it shares. */
  reference: { $ref: string };
  schema?: Schema;
}

/** Words of a pointer that say nothing of what stands there. */
const STRUCTURAL = /^(schemas?|items|properties|content|responses|parameters|(all|any|one)Of|\d+|.*\/.*)$/;

/** An API's named schemas: those it declares, and whatever else a `$ref` leads to. Each is read on first use. */
export class SchemaTable implements SchemaSource, SchemaScope {
  readonly diagnostics: Diagnostics;
  readonly isJsonSchema: boolean;
  readonly #files: SpecFiles;
  readonly #byName = new Map<string, Entry>();
  /** By the schema as written, which is the same object however a `$ref` spells the way to it. */
  readonly #byValue = new Map<unknown, Entry>();
  readonly #inline = new WeakMap<object, Schema>();
  readonly #nextSuffix = new Map<string, number>();
  readonly #inheritance: Inheritance;

  /** A union without its choice, which is all that its own members can inherit from it. */
  readonly #baseOf = memoize(({ name, value, location }: Entry) => {
    const { oneOf: _oneOf, anyOf: _anyOf, discriminator: _discriminator, ...shared } = objectOf(value);
    return this.#add(`${name}Base`, { value: shared, location });
  });

  constructor(files: SpecFiles, diagnostics: Diagnostics, isJsonSchema: boolean) {
    this.#files = files;
    this.diagnostics = diagnostics;
    this.isJsonSchema = isJsonSchema;
    for (const keys of [['components', 'schemas'], ['definitions']]) {
      const location = { file: files.root.file, pointer: pointerOf(keys) };
      this.#declare({ value: valueAt(files.root.value, keys), location });
    }
    this.#inheritance = new Inheritance(files, [...this.#byName.values()]);
  }

  get(name: string): Schema | undefined {
    const entry = this.#byName.get(name);
    if (!entry) return undefined;
    entry.schema ??= normalise(entry.value, entry.location, this, name);
    return entry.schema;
  }

  /** Reading a schema can name others, so this reads them all. */
  names(): string[] {
    this.readAll();
    return [...this.#byName.keys()];
  }

  readAll(): void {
    for (const name of this.#byName.keys()) this.get(name);
  }

  /** A schema that is written in place, such as a parameter's. */
  read({ value, location }: Located): Schema {
    if (!isObject(value) || value.$ref !== undefined) return normalise(value, location, this);
    return this.#inline.getOrInsertComputed(value, () => normalise(value, location, this));
  }

  referenceTo(ref: string, from: Location): { $ref: string } | BrokenRef {
    const target = this.#files.resolve(ref, from);
    if (!('problem' in target)) return this.#entryOf(target).reference;
    // A discriminator may give a schema's bare name, and some generators write a `$ref` so.
    return this.#byName.get(ref)?.reference ?? target;
  }

  subtypesOf(name: string): Entry[] {
    const parent = this.#byName.get(name);
    return parent ? this.#inheritance.subtypesOf(parent).map((subtype) => this.#entryOf(subtype)) : [];
  }

  inheritedBy(childName: string, parentName: string): string {
    const child = this.#byName.get(childName);
    const parent = this.#byName.get(parentName);
    // `Pet: oneOf [Cat, Dog]` with `Cat: allOf [Pet, …]` would otherwise define each by the other.
    return child && parent && this.#inheritance.offers(parent, child)
      ? this.#baseOf(parent).name
      : parentName;
  }

  #declare(written: Located): void {
    const section = this.#files.follow(written);
    if ('problem' in section) {
      this.diagnostics.error(written.location, `${section.problem}.`);
      return;
    }
    for (const [name, value] of Object.entries(objectOf(section.value))) {
      const entry = this.#add(name, { value, location: childLocation(section.location, name) });
      this.#adoptTarget(entry);
    }
  }

  /** `Pet: {$ref: pet.yaml}` gives that file's schema a name. It is not a second schema. */
  #adoptTarget(entry: Entry): void {
    const { value, location } = entry;
    if (!isObject(value) || typeof value.$ref !== 'string' || Object.keys(value).length > 1) return;
    const target = this.#files.resolve(value.$ref, location);
    if ('problem' in target || target.location.file === location.file) return;
    if (this.#byValue.has(target.value)) return;
    this.#byValue.set(target.value, Object.assign(entry, target));
  }

  #entryOf(target: Located): Entry {
    return this.#byValue.get(target.value) ?? this.#add(nameFor(target.location), target);
  }

  #add(wanted: string, { value, location }: Located): Entry {
    let name = wanted;
    for (let suffix = this.#nextSuffix.get(wanted) ?? 2; this.#byName.has(name); suffix++) {
      name = `${wanted}${suffix}`;
      this.#nextSuffix.set(wanted, suffix + 1);
    }
    const entry = { name, value, location, reference: { $ref: name } };
    this.#byName.set(name, entry);
    if (!this.#byValue.has(value)) this.#byValue.set(value, entry);
    return entry;
  }
}

function nameFor({ file, pointer }: Location): string {
  const telling = pointerKeys(pointer).findLast((key) => !STRUCTURAL.test(key));
  return telling || posix.parse(file.replaceAll('\\', '/')).name || 'Schema';
}

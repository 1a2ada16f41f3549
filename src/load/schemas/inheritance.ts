import { childLocation } from '../../model/location.ts';
import { lazy, memoize } from '../../runtime/values.ts';
import { listOf, objectOf } from '../openapi/fields.ts';
import type { Located, SpecFiles } from '../refs/spec-files.ts';

/** Which schemas, as written, extend which through `allOf`. */
export class Inheritance {
  readonly #files: SpecFiles;
  readonly #children: () => Map<unknown, Located[]>;

  readonly #branchesOf = memoize((union: Located) => {
    const branches = ['oneOf', 'anyOf'].flatMap((keyword) => this.#targets(union, keyword));
    return new Set(branches.map(({ value }) => value));
  });

  constructor(files: SpecFiles, declared: Located[]) {
    this.#files = files;
    this.#children = lazy(() => {
      const children = new Map<unknown, Located[]>();
      for (const child of declared) {
        for (const { value } of this.#targets(child, 'allOf')) {
          children.getOrInsert(value, []).push(child);
        }
      }
      return children;
    });
  }

  /** The declared schemas that extend one, however indirectly. */
  subtypesOf(parent: Located): Located[] {
    const found = new Set(this.#children().get(parent.value));
    for (const { value } of found) {
      for (const child of this.#children().get(value) ?? []) found.add(child);
    }
    return [...found];
  }

  /** Whether `union` offers a choice of `member`, or of a subtype of it. */
  offers(union: Located, member: Located): boolean {
    const branches = this.#branchesOf(union);
    if (branches.size === 0) return false;
    return branches.has(member.value) || this.subtypesOf(member).some(({ value }) => branches.has(value));
  }

  #targets({ value, location }: Located, keyword: string): Located[] {
    return listOf(objectOf(value)[keyword]).flatMap((part, index) => {
      const { $ref } = objectOf(part);
      if (typeof $ref !== 'string') return [];
      const target = this.#files.resolve($ref, childLocation(location, keyword, index));
      return 'problem' in target ? [] : [target];
    });
  }
}

import type { TypeScope } from './schema-types.ts';
import type { TypeNames } from './schemas-module.ts';
import { importTypes } from './source.ts';
import { UNKNOWN } from './type-nodes.ts';

/** Spells what a module takes from others, and remembers what it must import. */
export class Imports implements TypeScope {
  readonly #typeNames: TypeNames;
  readonly #helpers = new Set<string>();
  #usesSchemas = false;
  #usesShared = false;

  constructor(typeNames: TypeNames) {
    this.#typeNames = typeNames;
  }

  named(schemaName: string): string {
    const name = this.#typeNames.get(schemaName);
    if (name === undefined) return UNKNOWN;
    this.#usesSchemas = true;
    return `schemas.${name}`;
  }

  helper(name: string): string {
    this.#helpers.add(name);
    return name;
  }

  shared(name: string): string {
    this.#usesShared = true;
    return `shared.${name}`;
  }

  /** `api` and `vendor` are the ways to those folders from the module. */
  lines(api: string, vendor: string): (string | undefined)[] {
    return [
      importTypes(this.#helpers, `${vendor}/project/types.ts`),
      this.#usesSchemas ? `import type * as schemas from '${api}/schemas.ts';` : undefined,
      this.#usesShared ? `import * as shared from '${api}/shared.ts';` : undefined,
    ];
  }
}

import type { OpenAPIV2, OpenAPIV3_2 } from 'openapi-types';
import { isObject, type JsonObject } from '../../runtime/values.ts';
import type { Diagnostics } from '../diagnostics.ts';
import type { Located, SpecFiles } from '../refs/spec-files.ts';
import type { SchemaTable } from '../schemas/schema-table.ts';
import type { Unchecked } from './fields.ts';

export type RawRoot = Unchecked<OpenAPIV3_2.Document | OpenAPIV2.Document>;
export type RawOperation = Unchecked<OpenAPIV3_2.OperationObject | OpenAPIV2.OperationObject>;

/** What every part of reading one spec needs. */
export interface Context {
  root: Located<RawRoot>;
  isSwagger: boolean;
  files: SpecFiles;
  schemas: SchemaTable;
  diagnostics: Diagnostics;
  /** The operations that overlays removed but that are still in their files, by `operationKey`. */
  removed: ReadonlySet<string>;
}

/** A flaw that leaves no way to build a right request for the operation being read. */
export class UnusableOperation extends Error {}

/** The object that is written at a place or referred to from it. A broken `$ref` is reported. */
export function objectAt(written: Located, context: Context): Located<JsonObject> | undefined {
  const found = context.files.follow(written);
  if ('problem' in found) {
    context.diagnostics.error(written.location, `${found.problem}.`);
    return undefined;
  }
  return isObject(found.value) ? { value: found.value, location: found.location } : undefined;
}

/** The same, for a part of a request. Without it, nobody knows what the API expects. */
export function requestPartAt(
  written: Located,
  part: string,
  context: Context,
): Located<JsonObject> | undefined {
  const found = context.files.follow(written);
  if ('problem' in found) throw new UnusableOperation(`${part} is unknown, since ${found.problem}`);
  return isObject(found.value) ? { value: found.value, location: found.location } : undefined;
}

import type { Location } from '../../model/location.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import type { JsonObject } from '../../runtime/values.ts';
import type { Diagnostics } from '../diagnostics.ts';
import type { BrokenRef } from '../refs/spec-files.ts';

/** What reading a schema needs from the spec around it. */
export interface SchemaScope {
  diagnostics: Diagnostics;
  /** From OpenAPI 3.1 on, where keywords beside a `$ref` apply. */
  isJsonSchema: boolean;
  referenceTo(ref: string, from: Location): { $ref: string } | BrokenRef;
  /** The named schemas that extend one through `allOf`, however indirectly. */
  subtypesOf(name: string): { name: string; value: unknown }[];
  /** The name of what `child` takes from `parent` through `allOf`. */
  inheritedBy(child: string, parent: string): string;
}

/** One schema as written, on its way to normal form. */
export interface WrittenSchema {
  raw: JsonObject;
  location: Location;
  scope: SchemaScope;
  /** The named schema that it is, or is an `allOf` part of. */
  owner: string | undefined;
}

/** Adds what some of a written schema's keywords say to its normal form. */
export type Step = (schema: Schema, written: WrittenSchema) => void;

/** A step with the keywords that call for it. */
export type StepEntry = [Step, keywords: string[]];

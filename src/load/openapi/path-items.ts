import { OpenAPIV3_2 } from 'openapi-types';
import type { JsonObject } from '../../runtime/values.ts';
import { objectOf } from './fields.ts';

/** Azure lists operations that differ only in their query under the second. */
export const PATH_SECTIONS = ['paths', 'x-ms-paths'];

const METHODS = new Set<string>(Object.values(OpenAPIV3_2.HttpMethods));

/** Whether a key of a path item holds an operation. */
export function isMethod(key: string): boolean {
  return METHODS.has(key.toLowerCase());
}

/** Some specs leave out a path's first slash. */
export function rootedPath(path: string): string {
  return path.startsWith('/') ? path : `/${path}`;
}

/** Each method of a path item in upper case, with the keys that lead to its operation. */
export function methodPlaces(item: JsonObject): [method: string, keys: string[]][] {
  const places: [string, string[]][] = [];
  for (const key in item) {
    if (isMethod(key)) places.push([key.toUpperCase(), [key]]);
  }
  for (const key in objectOf(item.additionalOperations)) {
    places.push([key.toUpperCase(), ['additionalOperations', key]]);
  }
  return places;
}

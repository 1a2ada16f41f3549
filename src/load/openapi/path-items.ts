import { OpenAPIV3_2 } from 'openapi-types';

const METHODS = new Set<string>(Object.values(OpenAPIV3_2.HttpMethods));

/** Whether a key of a path item holds an operation. */
export function isMethod(key: string): boolean {
  return METHODS.has(key.toLowerCase());
}

/** Some specs leave out a path's first slash. */
export function rootedPath(path: string): string {
  return path.startsWith('/') ? path : `/${path}`;
}

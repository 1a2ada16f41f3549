import type { PartEncoding, WireParameter } from '../runtime/plan/request.ts';
import type { Schema, SchemaSource } from '../runtime/schema/schema.ts';
import type { Diagnostic } from './diagnostic.ts';
import type { Location, Sources } from './location.ts';

/** The `x-` keys of an object in the spec, as written. */
export type SpecExtensions = Record<string, unknown>;

export interface Server {
  /** As written: it may be relative, or hold `{variables}`. */
  url: string;
  description?: string;
  variables: Record<string, { default?: string; enum?: string[] }>;
  location: Location;
}

export interface Parameter extends WireParameter {
  extensions: SpecExtensions;
  location: Location;
}

export interface Content {
  mediaType: string;
  /** For a stream of items (`itemSchema` in OpenAPI 3.2), an array of them. */
  schema?: Schema;
  encoding?: Record<string, PartEncoding>;
  /** The first example, which may be all that shows a reply's shape. */
  example?: unknown;
}

export interface RequestBody {
  description?: string;
  required: boolean;
  contents: Content[];
  location: Location;
}

export interface Response {
  /** `200`, `2XX` or `default`. */
  status: string;
  description?: string;
  /** The names of its declared headers, in lower case. */
  headers: string[];
  contents: Content[];
  location: Location;
}

/** Scheme names with their scopes, all needed together. Empty means that no credential is needed. */
export type SecurityRequirement = Record<string, string[]>;

export interface OAuthFlow {
  tokenUrl?: string;
  refreshUrl?: string;
  scopes: string[];
}

export interface SecurityScheme {
  type: 'apiKey' | 'http' | 'oauth2' | 'openIdConnect' | 'mutualTLS';
  description?: string;
  /** For `apiKey`. */
  in?: 'header' | 'query' | 'cookie';
  name?: string;
  /** For `http`, in lower case. */
  scheme?: string;
  /** By their OpenAPI 3 names, such as `clientCredentials`. */
  flows?: Record<string, OAuthFlow>;
  openIdConnectUrl?: string;
  extensions: SpecExtensions;
  location: Location;
}

export interface Operation {
  /** In upper case. With `path` it is unique in the API. */
  method: string;
  /** As written, with any `?query` or `#fragment`. Each `{name}` in it has a path parameter. */
  path: string;
  operationId?: string;
  summary?: string;
  description?: string;
  tags: string[];
  deprecated: boolean;
  /** Its own and its path's. */
  parameters: Parameter[];
  requestBody?: RequestBody;
  responses: Response[];
  /** Its own or its path's. Absent when the API's apply. */
  servers?: Server[];
  /** Alternatives. Absent when the API's apply. */
  security?: SecurityRequirement[];
  extensions: SpecExtensions;
  pathExtensions: SpecExtensions;
  /** Its method's key. */
  location: Location;
}

/** An operation that can't become a tool. */
export interface SkippedOperation {
  method: string;
  path: string;
  reason: string;
  location: Location;
}

/** One model behind every spec version. */
export interface Api {
  /** The absolute path or the URL of the spec's first file. */
  source: string;
  /** The spec's own `swagger` or `openapi` value. */
  specVersion: string;
  title: string;
  version: string;
  description?: string;
  /** Swagger 2.0 gives one for each scheme, `//host/base` with no scheme, and `/base` with no host. */
  servers: Server[];
  security?: SecurityRequirement[];
  securitySchemes: Record<string, SecurityScheme>;
  tags: { name: string; description?: string; extensions: SpecExtensions }[];
  operations: Operation[];
  skipped: SkippedOperation[];
  schemas: SchemaSource;
  extensions: SpecExtensions;
  /** Flaws in operations and overlays, and every broken `$ref`. What `skipped` says is not repeated. */
  diagnostics: Diagnostic[];
  /** Those, and the lesser flaws inside named schemas, which takes reading every one of them. */
  allDiagnostics(): Diagnostic[];
  sources: Sources;
}

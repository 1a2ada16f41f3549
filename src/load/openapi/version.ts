import { clip } from '../../runtime/text.ts';
import { isObject, type JsonObject } from '../../runtime/values.ts';
import { type Document, errorAt } from '../text/document.ts';
import { fileError } from '../text/errors.ts';
import { textAt } from '../text/spelling.ts';

const SUPPORTED = 'Swagger 2.0 and OpenAPI 3.0 to 3.2';

/** Files that are easily taken for a spec, by a key that gives each away. */
const LOOKALIKES = {
  swaggerVersion: 'a Swagger 1 description',
  asyncapi: 'an AsyncAPI description',
  overlay: 'an overlay, which goes after --overlay',
  arazzo: 'an Arazzo workflow',
  discoveryVersion: 'a Google Discovery document',
  item: 'a Postman collection',
};

/** The spec's `openapi` or `swagger` value. It throws if the document is no spec that can be read. */
export function versionOf(document: Document): string {
  const root: JsonObject = isObject(document.value) ? document.value : {};
  const key = root.openapi === undefined ? 'swagger' : 'openapi';
  const written = textAt(root, key)?.trim();
  if (written === undefined) {
    const lookalike = Object.entries(LOOKALIKES).find(([sign]) => Object.hasOwn(root, sign))?.[1];
    const cause = lookalike
      ? `it looks like ${lookalike}`
      : 'it has no "openapi" or "swagger" version at its top';
    throw fileError(document.file, `it is not an OpenAPI spec: ${cause}`);
  }
  if (!/^(2(\.0)*$|3($|\.[012]\b))/.test(written)) {
    throw errorAt(document, `/${key}`, `version ${clip(written, 20)} is not supported, only ${SUPPORTED}`);
  }
  if (root.paths !== undefined && root.paths !== null && !isObject(root.paths)) {
    throw errorAt(document, '/paths', '"paths" must be an object, with a key for each path');
  }
  return written.includes('.') ? written : `${written}.0`;
}

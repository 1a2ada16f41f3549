import type { ReplyPlan } from '../plan/reply.ts';
import type { JsonObject } from '../values.ts';
import { isObject } from '../values.ts';
import { wordsOf } from '../words.ts';

/** What the key of a file in base64 gains when that becomes a document. */
export const CONVERTED = '_document';

/** How base64 starts for PNG, JPEG, GIF, WebP and TIFF, then for PDF, ZIP (so Office too) and older Office. */
const IMAGE_SIGNATURES = 'iVBORw0K|/9j/|R0lGOD|UklGR|SUkqA|TU0AK';
const SIGNATURES = `${IMAGE_SIGNATURES}|JVBERi|UEsDB|0M8R4K`;
export const BASE64_IMAGE = new RegExp(`^(?:data:image/|${IMAGE_SIGNATURES})`);
export const BASE64_SIGNATURE = new RegExp(`^(?:${SIGNATURES})`);
const HINT_OF_BASE64 = new RegExp(`"(?:${SIGNATURES})|(?:[bB]ase|BASE)64[",]`);

/** A quick test of JSON text, which spares most replies a search for files. */
export function mayHoldFiles(json: string, plan: Pick<ReplyPlan, 'files'>): boolean {
  return plan.files?.includes('base64') || HINT_OF_BASE64.test(json);
}

/** Whether a field's bytes are something to pass back, not to read. */
export function isOpaqueField(key: string): boolean {
  return /token|cursor|key$|hash|digest|checksum|signature|etag|secret|salt|nonce|fingerprint|id$/i.test(key);
}

export const FILE_NAME_KEY = /^(file_?name|name|path)$/i;
export const MEDIA_TYPE_KEY = /^(mime|content|media)_?type$/i;

const LINK_ENDING = /(url|uri|link|href|content|download)$/i;
const FILE_LINK = /\b(download|file|attachment|document|pdf|csv|content|raw|export) (url|uri|link|href)$/;
const PLAIN_LINK = /^(url|uri|link|href|content|download)$/;
const FILE_HOLDER = /\b(attachment|file|document|download|upload)s?$/;

/**
 * Whether a field's name says that it holds the URL of a file. Only those are followed: a URL in any other
 * field, which anyone may have typed, must not become a request with the user's credentials.
 */
export function isFileLink(key: string, holder: { key: string; fields: object }): boolean {
  if (!LINK_ENDING.test(key)) return false;
  const name = wordsOf(key).join(' ');
  if (FILE_LINK.test(name)) return true;
  if (!PLAIN_LINK.test(name)) return false;
  const has = (pattern: RegExp) => Object.keys(holder.fields).some((field) => pattern.test(field));
  if (has(/^file_?name$/i)) return true;
  // A message has a content and a content type too, and a webhook has a URL beside one.
  if (name === 'content') return false;
  return FILE_HOLDER.test(wordsOf(holder.key).join(' ')) || (has(MEDIA_TYPE_KEY) && has(/^(file_?)?size$/i));
}

/** Whether a result describes a file, and is not the API's own data. */
export function isDocumentResult(value: unknown): value is JsonObject {
  return isObject(value) && 'media_type' in value && 'bytes' in value;
}

import { type Decoded, decodeReply, readableValue } from '../../documents/decode.ts';
import { ToolError } from '../../errors.ts';
import type { Reply } from '../../http/types.ts';
import type { PagingPlan } from '../../plan/collection.ts';
import type { OperationPlan } from '../../plan/operation.ts';
import { shapeOf } from '../../schema/flatten.ts';
import type { ToolCall } from '../../tools/tool.ts';
import { isObject, valueAt } from '../../values.ts';
import { clip } from '../../words.ts';
import { admitsGaps, isEmptyPage, reportsFailure } from './failures.ts';
import { findRows, keyedRows, type RowsPlace } from './find-rows.ts';
import { readHints } from './hints.ts';
import type { Address, Sheet } from './sheet.ts';

/** A reply with a successful status that is not a page: an error, or a login form. */
export class NotAPageError extends ToolError {}

const EXCERPT_CHARS = 300;
const NO_ROWS = 'The reply holds no list of rows, so it is given whole, as one row.';

/** Turns one operation's replies into sheets, learning from the first where the rows really are. */
export class SheetReader {
  readonly notes = new Set<string>();
  readonly #operation: OperationPlan;
  readonly #paging: PagingPlan;
  readonly #call: ToolCall;
  /** Keys that the schema declares or a good page had. */
  readonly #expectedKeys: Set<string>;
  #place: RowsPlace | undefined;
  #hasSeenRows = false;

  constructor(operation: OperationPlan, paging: PagingPlan, call: ToolCall) {
    const { rows, keyed } = operation.collection ?? {};
    this.#operation = operation;
    this.#paging = paging;
    this.#call = call;
    this.#place = rows && { path: rows, keyed };
    // A schema that shows no rows is not an envelope's, and a reply with its keys is no empty page.
    const envelope = rows?.length ? shapeOf(operation.reply.schema ?? {}, call.schemas) : {};
    this.#expectedKeys = new Set(Object.keys(envelope.properties ?? {}));
  }

  async read(address: Address, reply: Reply): Promise<Sheet> {
    if (reply.status === 202)
      throw new NotAPageError('The API answered 202: the rows are not ready. Try again later.');
    const decoded = await decodeReply(reply, this.#operation, this.#call);
    if (decoded.kind === 'document') {
      // Only its name made it a list, so a file is as likely as an error.
      if (!this.#place && !/html/.test(decoded.mediaType)) {
        const whole = await readableValue(reply, this.#operation, this.#call);
        return { address, url: reply.url, hints: {}, rows: [whole], flaw: NO_ROWS, isItem: true };
      }
      throw this.#notAPage(
        `${decoded.mediaType || 'text'} in place of rows, perhaps a login or error page`,
        reply,
      );
    }
    const value = decoded.kind === 'data' ? decoded.value : null;
    if (decoded.kind === 'data') for (const note of decoded.notes ?? []) this.notes.add(note);

    const rows = this.#rowsOf(value, decoded);
    const place = this.#place;
    const envelope = isObject(value) && !(rows?.length && place?.path.length === 0) ? value : {};
    const failed = reportsFailure(envelope, place?.path[0], Boolean(rows?.length));
    if (!rows?.length && (failed || (!rows && place && !isObject(value))))
      throw this.#notAPage('an error in place of rows', reply);
    const hints = readHints(reply, value, rows && place?.path, this.#paging);
    const sheet = { address, url: reply.url, hints };

    if (!rows && !(isObject(value) && isEmptyPage(value, this.#expectedKeys))) {
      if (this.#hasSeenRows) throw this.#notAPage('a reply unlike the earlier pages', reply);
      return {
        ...sheet,
        rows: [value],
        flaw: NO_ROWS,
        isItem: true,
      };
    }
    if (rows?.length && !this.#hasSeenRows) {
      this.#hasSeenRows = true;
      for (const key of Object.keys(envelope)) this.#expectedKeys.add(key);
    }
    return { ...sheet, rows: rows ?? [], flaw: this.#flawOf(reply, failed || admitsGaps(envelope)) };
  }

  #rowsOf(value: unknown, decoded: Decoded): unknown[] | undefined {
    if (value === null) return [];
    const isXml = decoded.kind === 'data' && decoded.format === 'xml';
    const known = this.#place && rowsAt(value, this.#place, isXml && this.#hasSeenRows);
    if (known || this.#hasSeenRows) return known ?? (isEmptyList(value, isXml) ? [] : undefined);

    const found = findRows(value, `${this.#operation.name} ${this.#operation.path}`, isXml);
    if (!found) return isEmptyList(value, isXml) ? [] : undefined;
    this.#place = found;
    return rowsAt(value, found, isXml);
  }

  #flawOf(reply: Reply, isPartial: boolean): string | undefined {
    if (reply.cutShort) return 'The reply is a stream that had not ended.';
    if (isPartial) return 'The API reported an error or missing results beside the rows that it gave.';
    const { path, rival } = this.#place ?? {};
    if (!path || !rival) return undefined;
    return `The rows could be under "${path.join('.')}", which was read, or "${rival.join('.')}". Set "rows" in the config.`;
  }

  #notAPage(what: string, reply: Reply): NotAPageError {
    // Redacted before it is cut, so that no secret is cut in half.
    const text = this.#call.redact(reply.bytes.toString('utf8', 0, 20_000)).replace(/<[^<>]*>/g, ' ');
    const excerpt = text.includes('\uFFFD') ? '' : clip(text.replace(/\s+/g, ' ').trim(), EXCERPT_CHARS);
    return new NotAPageError(
      `The API answered ${reply.status} with ${what}${excerpt ? `: ${excerpt}` : '.'}`,
    );
  }
}

function isEmptyList(value: unknown, isXml: boolean): boolean {
  return Array.isArray(value) ? value.length === 0 : isXml && value === '';
}

function rowsAt(value: unknown, { path, keyed }: RowsPlace, loneChildIsRow: boolean): unknown[] | undefined {
  const found = valueAt(value, path);
  if (Array.isArray(found)) return found;
  if (found === null || (path.length > 1 && valueAt(value, path.slice(0, -1)) === null)) return [];
  if (!isObject(found)) return undefined;
  if (Object.keys(found).length === 0) return [];
  if (loneChildIsRow && !keyed) return [found];
  // At the root, an error's fields would pass for rows.
  const isMap = keyed && (path.length > 0 || (Object.values(found).every(isObject) && !('error' in found)));
  return isMap ? keyedRows(found) : undefined;
}

import { decodeReply, readableValue } from '../../documents/decode.ts';
import { ToolError } from '../../errors.ts';
import type { Reply } from '../../http/types.ts';
import type { PagingPlan } from '../../plan/collection.ts';
import type { OperationPlan } from '../../plan/operation.ts';
import { shapeOf } from '../../schema/flatten.ts';
import { clip } from '../../text.ts';
import type { ToolCall } from '../../tools/tool.ts';
import { isObject, valueAt } from '../../values.ts';
import { BesideRows } from './beside.ts';
import { admitsGaps, isEmptyPage, reportsFailure } from './failures.ts';
import { findRows, keyedRows, type RowsPlace } from './find-rows.ts';
import { readHints } from './hints.ts';
import type { Address, Sheet } from './sheet.ts';

/** A reply with a successful status that is not a page: an error, or a login form. */
export class NotAPageError extends ToolError {}

const EXCERPT_CHARS = 300;

/** Turns one operation's replies into sheets, learning from the first where the rows really are. */
export class SheetReader {
  readonly notes = new Set<string>();
  readonly #operation: OperationPlan;
  readonly #paging: PagingPlan;
  readonly #call: ToolCall;
  readonly #beside: BesideRows;
  /** Keys that the schema declares or a good page had. */
  readonly #expectedKeys: Set<string>;
  #place: RowsPlace | undefined;
  #hasSeenRows = false;

  constructor(operation: OperationPlan, paging: PagingPlan, call: ToolCall) {
    const { rows, keyed } = operation.collection ?? {};
    this.#operation = operation;
    this.#paging = paging;
    this.#call = call;
    this.#beside = new BesideRows(paging);
    this.#place = rows && { path: rows, keyed };
    // A schema that shows no rows is not an envelope's, and a reply with its keys is no empty page.
    const envelope = rows?.length ? shapeOf(operation.reply.schema ?? {}, call.schemas) : {};
    this.#expectedKeys = new Set(Object.keys(envelope.properties ?? {}));
  }

  async read(address: Address, reply: Reply): Promise<Sheet> {
    if (reply.status === 202)
      throw new NotAPageError('The API answered 202: the rows are not ready. Try again later.');
    const decoded = await decodeReply(reply, this.#operation, this.#call);
    if (decoded.kind === 'document') return this.#readDocument(address, reply, decoded.mediaType);
    if (decoded.kind === 'empty') return this.#readData(address, reply, null, false);
    for (const note of decoded.notes ?? []) this.notes.add(note);
    return this.#readData(address, reply, decoded.value, decoded.format === 'xml');
  }

  async #readDocument(address: Address, reply: Reply, mediaType: string): Promise<Sheet> {
    if (this.#place || /html/.test(mediaType)) {
      throw this.#notAPage(`${mediaType || 'text'} in place of rows, perhaps a login or error page`, reply);
    }
    // Only its name made it a list, so a file is as likely as an error.
    return itemSheet(address, reply, await readableValue(reply, this.#operation, this.#call));
  }

  #readData(address: Address, reply: Reply, value: unknown, isXml: boolean): Sheet {
    const rows = this.#rowsOf(value, isXml);
    const path = this.#place?.path;
    const hasRows = rows !== undefined && rows.length > 0;
    const envelope = isObject(value) && !(hasRows && path?.length === 0) ? value : {};
    const hasFailed = reportsFailure(envelope, path?.[0], hasRows);
    if (hasFailed && !hasRows) throw this.#notAPage('an error in place of rows', reply);

    if (!rows && !(isObject(value) && isEmptyPage(value, this.#expectedKeys))) {
      if (this.#hasSeenRows) throw this.#notAPage('a reply unlike the earlier pages', reply);
      return itemSheet(address, reply, value);
    }
    if (hasRows && !this.#hasSeenRows) {
      this.#hasSeenRows = true;
      for (const key of Object.keys(envelope)) this.#expectedKeys.add(key);
    }
    const hints = readHints(reply, value, rows && path, this.#paging);
    const flaw = this.#flawOf(reply, hasFailed || admitsGaps(envelope));
    const beside = this.#beside.fieldsOf(value, path ?? []);
    return { address, url: reply.url, rows: rows ?? [], hints, beside, flaw };
  }

  #rowsOf(value: unknown, isXml: boolean): unknown[] | undefined {
    const isEmpty = Array.isArray(value) ? value.length === 0 : value === null || (isXml && value === '');
    if (isEmpty) return [];
    const known = this.#place && rowsAt(value, this.#place, isXml && this.#hasSeenRows);
    // An empty array is too little to settle a guess.
    const isPlanned = this.#place?.path === this.#operation.collection?.rows;
    if (this.#hasSeenRows || (known && isPlanned)) return known;

    const found = findRows(value, `${this.#operation.name} ${this.#operation.path}`, isXml);
    if (found) this.#place = found;
    return found && rowsAt(value, found, isXml);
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

function itemSheet(address: Address, { url }: Reply, item: unknown): Sheet {
  const flaw = 'The reply holds no list of rows, so it is given whole, as one row.';
  return { address, url, rows: [item], hints: {}, flaw, isItem: true };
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

import querystring from 'node:querystring';
import { decodeReply } from '../../documents/decode.ts';
import { ToolError } from '../../errors.ts';
import type { ApiRequest } from '../../http/types.ts';
import { inputLabel } from '../../plan/inputs.ts';
import type { OperationPlan } from '../../plan/operation.ts';
import type { ItemLink } from '../../plan/query.ts';
import { fieldsOf } from '../../query/schema-fields.ts';
import { shapeOf } from '../../schema/flatten.ts';
import { typeOf } from '../../schema/keywords.ts';
import type { Schema } from '../../schema/schema.ts';
import { clip } from '../../text.ts';
import type { ToolCall } from '../../tools/tool.ts';
import { isObject, type JsonObject, valueAt } from '../../values.ts';
import { givenValue } from '../api-filters.ts';
import { isId } from '../paging/identity.ts';
import { itemIn, itemSchemaOf } from './envelope.ts';
import { BareValue, Joined } from './field.ts';
import { idFieldAmong } from './ids.ts';

const ERROR_KEY =
  /^(errors?|error_?(message|code|description)|message|msg|detail|fault|code|status|success|ok)$/i;

/** Fetches the item behind a row of a list. */
export class ItemSource {
  readonly schema: Schema | undefined;
  readonly #operation: OperationPlan;
  readonly #idField: string | undefined;
  readonly #link: ItemLink;
  readonly #sharedInputs: NonNullable<ApiRequest['inputs']>;
  readonly #call: ToolCall;

  constructor(operation: OperationPlan, link: ItemLink, list: ApiRequest, call: ToolCall) {
    this.#operation = operation;
    this.schema = itemSchemaOf(operation, call.schemas);
    this.#idField = idFieldAmong([...fieldsOf(this.schema, call.schemas).keys()], inputLabel(link.input));
    this.#link = link;
    this.#sharedInputs = (link.shared ?? [])
      .map(({ from, to }) => ({ input: to, value: givenValue(list, from) }))
      .filter(({ value }) => value !== undefined);
    this.#call = call;
  }

  /** The item's field that a bare id is the value of, unless it can't be, as an address or a slug for a number. */
  fieldHolding(id: unknown): string | undefined {
    const { schemas } = this.#call;
    const field = fieldsOf(this.schema, schemas).get(this.#idField ?? '');
    const takesDigits = field !== undefined && typeOf(shapeOf(field, schemas)) === 'integer';
    return (takesDigits ? /^\d+$/ : /^[^/]+$/).test(String(id)) ? this.#idField : undefined;
  }

  hasId(stub: unknown): boolean {
    return this.#idOf(stub) !== undefined;
  }

  /** A row's item as a message names it, such as `get_ticket 7`. */
  nameOf(stub: unknown): string {
    return `${this.#operation.name} ${clip(String(this.#idOf(stub) ?? 'of a row'), 60)}`;
  }

  /** Rejects with a `ToolError` unless the reply is the row's item. */
  async join(stub: unknown, signal: AbortSignal): Promise<Joined> {
    const id = this.#idOf(stub);
    if (id === undefined) throw new ToolError("It has no id. Set item.idField in the server's config.");
    const inputs = [...this.#sharedInputs, { input: this.#link.input, value: id }];
    const reply = await this.#call.send({ operation: this.#operation, args: {}, inputs }, signal);
    const decoded = await decodeReply(reply, this.#operation, this.#call);
    return new Joined(stub, this.#checkedItem(decoded.kind === 'data' ? decoded.value : undefined, stub));
  }

  #idOf(stub: unknown): string | number | undefined {
    if (!isObject(stub)) return undefined;
    const stated = stub instanceof BareValue ? 'value' : this.#link.idField;
    const key = stated ?? idFieldAmong(Object.keys(stub), inputLabel(this.#link.input));
    const id = key === undefined ? undefined : (valueAt(stub, [key]) ?? valueAt(stub, key.split('.')));
    if (!isId(id)) return undefined;
    return typeof id === 'number' ? id : this.#withoutOwnPath(id);
  }

  /** Some lists give an item's address, as `/tickets/7`. Only the id is taken from it, never the host. */
  #withoutOwnPath(id: string): string {
    const [last, collection] = id.split('/').filter(Boolean).reverse();
    const ownPath = `/${collection}/{${inputLabel(this.#link.input)}}`;
    return last && collection && this.#operation.path.includes(ownPath) ? querystring.unescape(last) : id;
  }

  #checkedItem(value: unknown, stub: unknown): JsonObject {
    const only = Array.isArray(value) && value.length === 1 ? value[0] : value;
    if (!isObject(only)) throw new ToolError('The reply is not an item.');
    const item = itemIn(only, this.#operation.path);
    if (this.#isErrorInDisguise(item)) {
      throw new ToolError(`The reply is not an item: ${clip(this.#call.redact(JSON.stringify(item)), 150)}`);
    }
    const [listedId, ownId] = [stub instanceof BareValue ? undefined : valueAt(stub, ['id']), item.id];
    if (isId(listedId) && isId(ownId) && String(listedId) !== String(ownId)) {
      throw new ToolError("The reply is another item. Set item.idField in the server's config.");
    }
    return item;
  }

  /** An error sent with status 200 has only keys such as `message`, and either says so or fits no item. */
  #isErrorInDisguise(item: JsonObject): boolean {
    const keys = Object.keys(item);
    if (!keys.every((key) => ERROR_KEY.test(key) || item[key] === null)) return false;
    const declared = fieldsOf(this.schema, this.#call.schemas);
    const hasError = keys.some((key) => /^(error|fault)/i.test(key) && item[key] && !declared.has(key));
    const saysFailed =
      item.ok === false || item.success === false || (item.status === 'error' && 'message' in item);
    const isForeign = declared.size > 0 && !keys.some((key) => declared.has(key));
    return hasError || saysFailed || isForeign;
  }
}

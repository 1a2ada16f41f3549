import { listeningTime } from '../../documents/listening.ts';
import { RequestError } from '../../errors.ts';
import type { ApiArguments, ApiRequest, Reply } from '../../http/types.ts';
import { type PagingPlan, pagingInputs } from '../../plan/collection.ts';
import { fixedValueAt } from '../../plan/inputs.ts';
import type { OperationPlan } from '../../plan/operation.ts';
import type { ToolCall } from '../../tools/tool.ts';
import { isObject } from '../../values.ts';
import type { Address, Sheet } from './sheet.ts';
import { NotAPageError, SheetReader } from './sheet-reader.ts';

/** The API turned a request down for what it asked, and not for who asked or how often. */
export function isRefusal(error: unknown): error is RequestError {
  const status = error instanceof RequestError ? (error.status ?? 0) : 0;
  return status >= 400 && status < 500 && ![401, 403, 407, 408, 429].includes(status);
}

/** The pages of one collection, by address. */
export class PageSource {
  readonly call: ToolCall;
  readonly operation: OperationPlan;
  /** The plan's, without the inputs that the config has fixed. */
  readonly paging: PagingPlan;
  /** The page size that the config has fixed. */
  readonly fixedSize: number | undefined;
  readonly #request: ApiRequest;
  readonly #reader: SheetReader;
  readonly #closer = new AbortController();
  readonly #signal: AbortSignal;

  constructor(request: ApiRequest, call: ToolCall) {
    const { operation } = request;
    const paging = operation.collection?.paging ?? { style: 'none' };
    const fixedSize = paging.size && fixedValueAt(operation, paging.size.input);
    this.call = call;
    this.operation = operation;
    this.paging = fixedSize === undefined ? paging : { ...paging, size: undefined };
    this.fixedSize = fixedSize === undefined ? undefined : Number(fixedSize);
    const listenMs = request.listenMs ?? listeningTime(operation, request.args, call);
    this.#request = { ...request, listenMs, args: withoutPaging(request.args, paging) };
    this.#reader = new SheetReader(operation, paging, call);
    this.#signal = AbortSignal.any([call.signal, this.#closer.signal]);
  }

  get notes(): Set<string> {
    return this.#reader.notes;
  }

  /** The operation's own URL with the caller's arguments. */
  ownUrl(): URL {
    const inPath = pagingInputs(this.paging).filter((input) => input.in === 'path');
    const inputs = [...(this.#request.inputs ?? []), ...inPath.map((input) => ({ input, value: 1 }))];
    return new URL(this.call.preview({ ...this.#request, inputs }).url);
  }

  send({ size, at, url }: Address): Promise<Reply> {
    const inputs = [...(this.#request.inputs ?? [])];
    if (size !== undefined && this.paging.size) inputs.push({ input: this.paging.size.input, value: size });
    if (at) inputs.push(at);
    // A search's body goes only to the search's own path.
    const asDownload =
      url !== undefined &&
      this.operation.method !== 'GET' &&
      new URL(url).pathname !== this.ownUrl().pathname;
    return this.call.send({ ...this.#request, inputs, url, asDownload }, this.#signal);
  }

  read(address: Address, reply: Reply): Promise<Sheet> {
    return this.#reader.read(address, reply);
  }

  async fetch(address: Address): Promise<Sheet> {
    return this.read(address, await this.send(address));
  }

  /** For a request that only tests a guess: nothing if the API turns it down. */
  async probe(address: Address): Promise<Sheet | undefined> {
    try {
      return await this.fetch(address);
    } catch (error) {
      if (isRefusal(error) || error instanceof NotAPageError) return undefined;
      throw error;
    }
  }

  /** Cancels the requests in flight. */
  close(): void {
    this.#closer.abort();
  }
}

/** A position left in the caller's body would hide the rows before it. */
function withoutPaging(args: ApiArguments, paging: PagingPlan): ApiArguments {
  let { body } = args;
  for (const input of pagingInputs(paging)) {
    if (input.in === 'body') body = without(body, input.path);
  }
  return body === args.body ? args : { ...args, body };
}

function without(value: unknown, [key, ...rest]: string[]): unknown {
  if (key === undefined || !isObject(value) || !Object.hasOwn(value, key)) return value;
  const { [key]: inner, ...others } = value;
  return rest.length === 0 ? others : { ...others, [key]: without(inner, rest) };
}

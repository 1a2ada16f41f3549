import type { PagingSettings } from '../../config/paging.ts';
import type { Api, Operation } from '../../model/api.ts';
import { isObject, type JsonObject, valueAt } from '../../runtime/values.ts';

/** What a paging extension says, in the config's own terms. */
export interface ExtensionPaging {
  name: string;
  rows?: string;
  paging: PagingSettings;
}

type Reading = Omit<ExtensionPaging, 'name'>;

/** `$.meta.next`, `$response.meta.next` and `$request.cursor` as dotted paths. Others can't be followed. */
function dotted(expression: unknown): string | undefined {
  if (typeof expression !== 'string') return undefined;
  const path = expression.replace(/^\$(request|response)?\.?|\[\*\]$/g, '');
  return /[[\]()*]/.test(path) ? undefined : path || '.';
}

function microsoft({ itemName, nextLinkName }: JsonObject): Reading {
  const rows = typeof itemName === 'string' ? itemName : 'value';
  return { rows, paging: typeof nextLinkName === 'string' ? { style: 'nextUrl', next: nextLinkName } : {} };
}

function speakeasy({ type, inputs, outputs }: JsonObject): Reading {
  const input = (role: string) => {
    const found = (Array.isArray(inputs) ? inputs : []).filter(isObject).find((each) => each.type === role);
    return found && `${found.in === 'requestBody' ? 'body.' : ''}${found.name}`;
  };
  const output = (name: string) => dotted(valueAt(outputs, [name]));
  const [rows, size] = [output('results'), input('limit')];
  if (type === 'url') return { rows, paging: { style: 'nextUrl', next: output('nextUrl'), size } };
  if (type === 'cursor') {
    const idField = /\[(?:-1:?|\(@\.length-1\))\]\.(\w+)$/.exec(
      String(valueAt(outputs, ['nextCursor'])),
    )?.[1];
    const style = idField ? 'lastId' : 'cursor';
    return { rows, paging: { style, parameter: input('cursor'), next: output('nextCursor'), idField, size } };
  }
  const style = input('page') ? 'page' : 'offset';
  return { rows, paging: { style, parameter: input(style), size } };
}

function fern(extension: JsonObject): Reading {
  const rows = dotted(extension.results);
  const nextUrl = dotted(extension.next_uri ?? extension.next_path);
  if (nextUrl) return { rows, paging: { style: 'nextUrl', next: nextUrl } };
  if (extension.cursor) {
    return {
      rows,
      paging: { style: 'cursor', parameter: dotted(extension.cursor), next: dotted(extension.next_cursor) },
    };
  }
  // Fern's `offset` counts pages unless a `step` is given.
  const parameter = dotted(extension.offset);
  const countsRows = extension.step !== undefined && !/page(_?(number|no))?$/i.test(parameter ?? '');
  const hasMore = dotted(extension['has-next-page']);
  return {
    rows,
    paging: { style: countsRows ? 'offset' : 'page', parameter, size: dotted(extension.step), hasMore },
  };
}

const READERS = Object.entries({
  'x-ms-pageable': microsoft,
  'x-speakeasy-pagination': speakeasy,
  'x-fern-pagination': fern,
});

export function readPagingExtension(operation: Operation, api: Api): ExtensionPaging | undefined {
  for (const [name, read] of READERS) {
    const own = operation.extensions[name];
    // `true` takes the API's own setting.
    const extension = own === true ? api.extensions[name] : own;
    if (isObject(extension)) return { name, ...read(extension) };
  }
  return undefined;
}

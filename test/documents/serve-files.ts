import { expect } from 'vitest';
import { answer } from '../support/mock-api.ts';
import { binary, operation, specOf } from '../support/specs.ts';

export const download = operation('getFile', { returns: binary, returnsType: 'application/octet-stream' });

/**
 * A server, started by `start`, whose API gives whatever was last passed to `read` or `serve`. Its one
 * operation is `get_file`, unless others are given.
 */
export async function serveFiles(start, operations = { 'GET /file': download }, settings = {}) {
  let current = answer('');
  const server = await start(specOf(operations), { api: () => current, ...settings });
  const serve = (body, type = 'application/octet-stream') => {
    current = answer(body, { type });
  };
  const read = (body, type, args = {}) => {
    serve(body, type);
    return server.call('get_file', args);
  };
  return { ...server, serve, read };
}

/** Every part of a result, by following its cursors. None may be longer than `maxChars`. */
export async function partsOf(server, tool, args = {}, maxChars = 24_000) {
  const parts = [];
  let { cursor } = args;
  do {
    const { isError, text, texts } = await server.attempt(tool, { ...args, cursor });
    expect(isError, text).toBe(false);
    expect(text.length).toBeLessThanOrEqual(maxChars);
    parts.push(JSON.parse(texts[0]));
    cursor = parts.at(-1).next_cursor;
  } while (cursor && parts.length < 1000);
  return parts;
}

/** Puts the parts of a long value together again. */
export function joinParts(parts) {
  const root = {};
  for (const { path = [], text, items, fields } of parts) {
    const steps = ['value', ...path];
    let holder = root;
    for (const [index, step] of steps.slice(0, -1).entries()) {
      holder[step] ??= typeof steps[index + 1] === 'number' ? [] : {};
      holder = holder[step];
    }
    const key = steps.at(-1);
    if (fields) holder[key] = { ...holder[key], ...fields };
    else holder[key] = items ? [...(holder[key] ?? []), ...items] : (holder[key] ?? '') + text;
  }
  return root.value;
}

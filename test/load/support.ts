import { expect } from 'vitest';
import { loadApi } from '../../src/load/load-api.ts';
import { InputError } from '../../src/model/diagnostic.ts';
import { specOf } from '../support/specs.ts';
import { workspace } from '../support/workspace.ts';

/** Loads a spec given as an object, text or bytes, beside any other `files`. */
export function load(spec, { name = 'spec.yaml', files = {}, overlays = [] } = {}) {
  const { write } = workspace();
  for (const [path, content] of Object.entries(files)) write(path, content);
  const overlay = overlays.map((content, index) => write(`overlay-${index}.yaml`, content));
  return loadApi(write(name, spec), { overlay });
}

/** The message of a load that must be refused. */
export async function refusal(loading) {
  const error = await loading.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

export const withSchemas = (schemas, openapi = '3.0.3') => specOf({}, { openapi, components: { schemas } });

export const swaggerOf = (operations, more = {}) => ({
  ...specOf(operations),
  openapi: undefined,
  swagger: '2.0',
  ...more,
});

export const messagesOf = (api) => api.diagnostics.map(({ message }) => message);

/** The text of a spec from a location to the end of its line, cut short. */
export function textAt(api, location, length = 30) {
  const [{ line, column }] = api.sources.positions([location]);
  const text = api.sources.text(location.file).split(/\r\n?|\n/)[line - 1];
  return text.slice(column - 1, column - 1 + length);
}

import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { targetOf } from '../support/refs.mjs';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace', 'query'];

/** `METHOD /path` for each operation in a file, counted without Shimwright's loader so that it checks it. */
export function operationsIn(file) {
  const text = readFileSync(file, 'utf8');
  const root = file.endsWith('.json') ? JSON.parse(text) : load(text, { json: true });
  const paths = Object.entries({ ...root.paths, ...root['x-ms-paths'] });
  return paths.flatMap(([path, written]) => {
    if (path.startsWith('x-')) return [];
    const item = withTarget(root, written);
    const rooted = path.startsWith('/') ? path : `/${path}`;
    return METHODS.filter((method) => method in item).map((method) => `${method.toUpperCase()} ${rooted}`);
  });
}

/** A path item keeps the operations that it has beside its reference. */
function withTarget(root, item) {
  if (!item?.$ref?.startsWith('#/')) return item ?? {};
  return { ...withTarget(root, targetOf(root, item.$ref)), ...item };
}

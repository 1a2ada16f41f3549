import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';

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

function withTarget(root, item) {
  if (!item?.$ref?.startsWith('#/')) return item ?? {};
  const keys = decodeURIComponent(item.$ref).split('/').slice(1);
  const target = keys.reduce((value, key) => value?.[key.replaceAll('~1', '/').replaceAll('~0', '~')], root);
  return { ...withTarget(root, target), ...item };
}

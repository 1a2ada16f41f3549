import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { generate } from '../../src/cli/commands/generate.ts';
import { arrayOf, inPath, integer, operation, orderSchema, ref, specOf } from '../support/specs.ts';
import { ROOT, workspace } from '../support/workspace.ts';

export const listOrders = operation('listOrders', { tags: ['orders'], returns: arrayOf(ref('Order')) });
export const getOrder = operation('getOrder', {
  tags: ['orders'],
  parameters: [inPath('id', integer)],
  returns: ref('Order'),
});
export const ping = operation('ping', { tags: ['status'] });

export const ORDER_OPERATIONS = { 'GET /orders': listOrders, 'GET /orders/{id}': getOrder };

export function shop(operations = ORDER_OPERATIONS, schemas = { Order: orderSchema }, more = {}) {
  return specOf(operations, { components: { schemas }, ...more });
}

/** Every file below a folder with its text, by its path there. */
export function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

/** A folder to generate into, in this process. It builds only when asked. */
export function projectFolder(name = 'out') {
  const space = workspace();
  const out = join(space.dir, name);
  const at = (path) => join(out, path);
  const run = (spec = shop(), flags = {}) => {
    const file = space.write('spec.json', spec);
    return generate({ spec: file, out, build: false, check: false, force: false, ...flags });
  };
  return {
    space,
    out,
    at,
    generate: async (spec, flags) => (await run(spec, flags)).text,
    check: (spec, flags) => run(spec, { ...flags, check: true }),
    has: (path) => existsSync(at(path)),
    read: (path) => readFileSync(at(path), 'utf8'),
    write: (path, content) => space.write(join(name, path), content),
    append: (path, text) => appendFileSync(at(path), text),
    snapshot: () => snapshot(out),
    /** Stands in for `npm install`, which needs a registry. */
    install: () => symlinkSync(join(ROOT, 'node_modules'), at('node_modules'), 'junction'),
    node: (...args) => space.run(process.execPath, args, { cwd: out }),
    typecheck: () =>
      space.run(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc')], { cwd: out }),
  };
}

import { lintSpec } from '../../src/lint/result.ts';
import { Catalogue } from '../../src/runtime/catalogue.ts';
import { compileSpec } from '../support/compile.ts';
import { arrayOf, inPath, inQuery, integer, operation, orderSchema, specOf } from '../support/specs.ts';
import { workspace } from '../support/workspace.ts';

export const pages = [inQuery('page', integer), inQuery('per_page', { ...integer, maximum: 100 })];
export const list = (more = {}, id = 'listOrders') =>
  operation(id, { returns: arrayOf(orderSchema), ...more });
export const item = (more = {}, id = 'getOrder') =>
  operation(id, { parameters: [inPath('id', integer)], returns: orderSchema, ...more });

/** One list with neither filter nor pages. */
export const bareList = specOf({ 'GET /orders': list() });

/** A spec with the operations that `operationsAt` gives for each of `count` prefixes. */
export function repeated(
  count,
  operationsAt = (n) => ({ [`GET /v${n}/orders`]: list({}, `listOrders${n}`) }),
) {
  return specOf(Object.assign({}, ...Array.from({ length: count }, (_, n) => operationsAt(n))));
}

/** Lints in this process. `spec` is an object, or the text of a YAML file. */
export async function lint(spec, { config, flags, ...options } = {}) {
  const space = workspace();
  const given = space.write(typeof spec === 'string' ? 'spec.yaml' : 'spec.json', spec);
  const compiled = await compileSpec(given, { config, flags, space });
  const result = await lintSpec({ ...compiled, given, catalogue: new Catalogue(compiled.plan) }, options);
  return {
    ...result,
    tools: compiled.tools.map(({ name }) => name),
    rules: result.findings.map(({ rule }) => rule),
    of: (rule) => result.findings.filter((finding) => finding.rule === rule),
  };
}

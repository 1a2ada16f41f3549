import { LOCAL_CALLER } from '../../src/runtime/tools/tool.ts';
import { objectOf, operation, specOf } from '../support/specs.ts';

export const SECRET = 'sk/9f+Q2=zebra&crossing';

/** A read and a write of `/stock`. */
export const stock = {
  'GET /stock': operation('getStock'),
  'POST /stock': operation('addStock', {
    requestBody: { content: { 'application/json': { schema: objectOf({}) } } },
  }),
};

/** The stock API behind security schemes, which are all needed unless `security` says otherwise. */
export function secured(securitySchemes, security, more = {}) {
  const all = Object.fromEntries(Object.keys(securitySchemes).map((name) => [name, []]));
  return specOf(stock, { components: { securitySchemes }, security: security ?? [all], ...more });
}

export function callerWith(credentials, signal = new AbortController().signal) {
  return { caller: { ...LOCAL_CALLER, credentials }, signal };
}

/** A mock's handler that gives each answer in turn, and then success. A function is called for its answer. */
export function inTurn(...answers) {
  return (...given) => {
    const next = answers.shift() ?? { ok: true };
    return typeof next === 'function' ? next(...given) : next;
  };
}

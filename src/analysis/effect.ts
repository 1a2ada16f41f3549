import type { Api, Operation } from '../model/api.ts';
import type { Effect } from '../runtime/plan/operation.ts';
import { isObject } from '../runtime/values.ts';
import { envelopeOf } from './collections/envelope.ts';
import { findChange, findDeletion } from './effects/changes.ts';
import { onlySearches } from './effects/search.ts';
import { DELETE_VERBS } from './effects/verbs.ts';
import type { Fact, OperationFacts } from './facts.ts';

type Known = Pick<OperationFacts, 'operation' | 'settings' | 'body' | 'reply'>;

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS', 'TRACE', 'QUERY'];

/** What a call does to the API's data. The config overrides the spec's hints, which override inference. */
export function findEffect(facts: Known, api: Api): Fact<Effect> {
  const { effect } = facts.settings;
  if (effect) return { value: effect, basis: 'config', evidence: 'the config says so' };
  const [value, evidence] = inferEffect(facts, api);
  const hinted = hintedEffect(facts.operation, value);
  if (hinted !== value) return { value: hinted, basis: 'extension', evidence: 'x-speakeasy-mcp says so' };
  return { value, basis: 'inference', evidence };
}

function inferEffect(facts: Known, api: Api): [Effect, evidence: string] {
  const { operation, body } = facts;
  const { method } = operation;
  if (method === 'DELETE') return ['delete', 'is a DELETE'];

  if (SAFE_METHODS.includes(method)) {
    const change = method === 'GET' ? findChange(operation, () => returnsRows(facts, api)) : undefined;
    if (!change) return ['read', `is a ${method}`];
    const { verb, place } = change;
    return [DELETE_VERBS.has(verb) ? 'delete' : 'write', `is a GET, but its ${place} says "${verb}"`];
  }

  const deletion = findDeletion(operation);
  if (deletion) return ['delete', `is a ${method} whose ${deletion.place} says "${deletion.verb}"`];
  if (method === 'POST' && onlySearches(operation, body, api.schemas)) {
    return ['read', 'is a POST whose name and body both say that it searches'];
  }
  return ['write', `is a ${method}`];
}

function returnsRows({ reply }: Known, { schemas }: Api): boolean {
  const { schema } = reply.value;
  const candidates = schema ? envelopeOf(schema, schemas).candidates : [];
  return candidates.some(({ otherFields, holdsObjects, side }) => otherFields === 0 && holdsObjects && !side);
}

/** No hint makes a DELETE harmless. */
function hintedEffect({ extensions, method }: Operation, inferred: Effect): Effect {
  const hints = extensions['x-speakeasy-mcp'];
  if (!isObject(hints) || method === 'DELETE') return inferred;
  const scopes = Array.isArray(hints.scopes) ? hints.scopes : [];
  if (hints.readOnlyHint !== true && (hints.destructiveHint === true || scopes.includes('destructive')))
    return 'delete';
  if (hints.readOnlyHint === false || scopes.includes('write'))
    return inferred === 'read' ? 'write' : inferred;
  return hints.readOnlyHint === true || scopes.includes('read') ? 'read' : inferred;
}

import type { Api, Operation } from '../model/api.ts';
import { InputError } from '../model/diagnostic.ts';
import { quotedHint } from '../runtime/nearest.ts';
import { operationKey } from '../runtime/plan/operation.ts';
import { snakeCase } from '../runtime/words.ts';
import type { Config, OperationSettings } from './schema.ts';

/** Looks operations up as a config names them: by operationId, its snake-case form, or `METHOD /path`. */
export function operationFinder(api: Api): (reference: string) => Operation {
  const byReference = new Map<string, Operation[]>();
  for (const operation of api.operations) {
    const { operationId } = operation;
    const references = [
      operationKey(operation),
      ...(operationId ? [operationId, snakeCase(operationId)] : []),
    ];
    for (const reference of new Set(references)) {
      byReference.getOrInsert(reference, []).push(operation);
    }
  }

  return (reference) => {
    const normalised = reference.replace(/^[a-z]+(?= \/)/i, (method) => method.toUpperCase());
    const [found, ...others] = byReference.get(normalised) ?? [];
    if (!found) {
      const hint = quotedHint(reference, byReference.keys());
      throw new InputError(`The config names the operation "${reference}", which the spec lacks.${hint}`);
    }
    if (others.length > 0) {
      const keys = [found, ...others].map((operation) => `"${operationKey(operation)}"`).join(' or ');
      throw new InputError(`The config's "${reference}" fits several operations. Write ${keys}.`);
    }
    return found;
  };
}

export function matchOperationSettings(api: Api, config: Config): Map<Operation, OperationSettings> {
  const matched = new Map<Operation, OperationSettings>();
  const configured = Object.entries(config.operations);
  if (configured.length === 0) return matched;

  const find = operationFinder(api);
  for (const [reference, settings] of configured) {
    const operation = find(reference);
    matched.set(operation, { ...matched.get(operation), ...settings });
  }
  return matched;
}

import { jsonOrNothing } from '../runtime/json.ts';
import { type OperationPlan, operationKey, toolName } from '../runtime/plan/operation.ts';
import { isObject, valueAt } from '../runtime/values.ts';
import { contentOf, shortHash } from './hash.ts';
import type { Manifest } from './manifest.ts';
import { collectReferences, type WholePlan } from './whole-plan.ts';

/** Tool names. */
export interface ToolChanges {
  added: string[];
  removed: string[];
  changed: string[];
}

type OperationRecords = Manifest['operations'];

function hashOf({ parameters = [], reply, body, ...rest }: OperationPlan): string {
  const pieces = [...parameters, reply, body].map((piece) => piece && contentOf(piece).hash);
  return shortHash(JSON.stringify(rest) + pieces.join(), 8);
}

export function operationRecords({ operations }: WholePlan): OperationRecords {
  const records: OperationRecords = {};
  for (const operation of operations) {
    const shims = operation.kinds.slice(1).map((kind) => toolName(operation, kind));
    records[operationKey(operation)] = [hashOf(operation), operation.name, ...shims];
  }
  return records;
}

function hashesByTool(records: OperationRecords): Map<string, string> {
  return new Map(Object.values(records).flatMap(([hash, ...names]) => names.map((name) => [name, hash])));
}

/** The named schemas that differ from the earlier `schemas.json`, and those that refer to them however indirectly. */
function changedSchemas({ schemas }: WholePlan, earlierJson = ''): Set<string> {
  const earlier = jsonOrNothing(earlierJson);
  const changed = new Set<string>();
  if (!isObject(earlier)) return changed;

  const users = new Map<string, string[]>([...schemas.keys()].map((name) => [name, []]));
  for (const [name, schema] of schemas) {
    if (JSON.stringify(schema) !== JSON.stringify(valueAt(earlier, [name]))) changed.add(name);
    for (const used of collectReferences(schema)) users.get(used)?.push(name);
  }
  // The loop also visits the names that it adds.
  for (const name of changed) for (const user of users.get(name) ?? []) changed.add(user);
  return changed;
}

/** A tool has changed when its descriptor has, or any schema that it uses. */
export function compareTools(
  plan: WholePlan,
  records: OperationRecords,
  earlier: { records: OperationRecords; schemasJson?: string },
): ToolChanges {
  const before = hashesByTool(earlier.records);
  const after = hashesByTool(records);
  const schemas = changedSchemas(plan, earlier.schemasJson);
  const changes: ToolChanges = { added: [], removed: [], changed: [] };
  for (const operation of plan.operations) {
    const usesChanged =
      schemas.size > 0 && [...collectReferences(operation)].some((name) => schemas.has(name));
    for (const name of operation.kinds.map((kind) => toolName(operation, kind))) {
      if (!before.has(name)) changes.added.push(name);
      else if (usesChanged || before.get(name) !== after.get(name)) changes.changed.push(name);
    }
  }
  changes.removed = [...before.keys()].filter((name) => !after.has(name));
  return changes;
}

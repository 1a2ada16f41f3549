import type { CompiledPlan } from '../plan/build-plan.ts';
import type { CatalogueEntry, OperationPlan } from '../runtime/plan/operation.ts';
import type { ServerPlan } from '../runtime/plan/plan.ts';
import type { Schema, SchemaSource } from '../runtime/schema/schema.ts';
import { isObject } from '../runtime/values.ts';
import { groupByArea } from './areas.ts';
import type { Limits } from './limits.ts';

/** A plan with all of it at hand. */
export interface WholePlan {
  server: ServerPlan;
  limits: Limits;
  entries: CatalogueEntry[];
  operations: OperationPlan[];
  /** The operations of each module. */
  areas: Map<string, OperationPlan[]>;
  /** In the order of their names. */
  schemas: Map<string, Schema>;
}

/** Adds the names of the schemas that a schema or a descriptor refers to. */
export function collectReferences(value: unknown, names = new Set<string>()): Set<string> {
  if (typeof value !== 'object' || value === null) return names;
  const { $ref, discriminator } = value as Schema;
  if (typeof $ref === 'string') names.add($ref);
  if (isObject(discriminator?.mapping))
    for (const name of Object.values(discriminator.mapping)) names.add(name);
  for (const part of Object.values(value)) collectReferences(part, names);
  return names;
}

function usedSchemaNames(operations: OperationPlan[], source: SchemaSource): string[] {
  const names = collectReferences(operations);
  // The loop also visits the names that it adds.
  for (const name of names) collectReferences(source.get(name), names);
  return [...names];
}

export function wholePlan(plan: CompiledPlan, limits: Limits): WholePlan {
  const entries = plan.entries();
  const operations = entries.map((entry) => plan.operation(entry));
  const source = plan.schemas();

  // Where operations are left out, so are the schemas that only they use.
  const names = plan.leftOut.length > 0 ? usedSchemaNames(operations, source) : source.names();
  const schemas = new Map<string, Schema>();
  for (const name of names.toSorted()) {
    const schema = source.get(name);
    if (schema) schemas.set(name, schema);
  }
  return {
    server: plan.server,
    limits,
    entries,
    operations,
    areas: groupByArea(operations),
    schemas,
  };
}

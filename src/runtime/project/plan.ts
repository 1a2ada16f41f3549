import { readFileSync } from 'node:fs';
import type { CatalogueEntry, OperationPlan } from '../plan/operation.ts';
import type { Plan, ServerPlan } from '../plan/plan.ts';
import { type Schema, schemaSourceOf } from '../schema/schema.ts';
import { lazy } from '../values.ts';

/** A row of a project's `catalogue.json`. */
export interface ProjectEntry extends CatalogueEntry {
  /** The module that holds the operation's descriptor. */
  module: string;
}

export interface ProjectSources {
  server: ServerPlan;
  /** These two stay JSON, which is parsed several times faster than the same data as code. */
  catalogue: URL;
  schemas: URL;
  /** Each module exports the descriptors of its operations, and no other value. */
  modules: Record<string, () => Promise<Record<string, OperationPlan>>>;
}

function readJson<Content>(file: URL): Content {
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** A generated project's plan. Nothing but `server` is read until a client asks for it. */
export function projectPlan({ server, catalogue, schemas, modules }: ProjectSources): Plan {
  const entries = lazy(() => readJson<ProjectEntry[]>(catalogue));
  const moduleNames = lazy(() => new Map(entries().map((entry) => [entry.name, entry.module])));
  return {
    server,
    entries,
    schemas: lazy(() => schemaSourceOf(readJson<Record<string, Schema>>(schemas))),
    async operation({ name }) {
      const descriptors = await modules[moduleNames().get(name) ?? '']?.();
      const operation = Object.values(descriptors ?? {}).find((descriptor) => descriptor.name === name);
      if (!operation) throw new Error(`${name} is in the catalogue but has no descriptor. Generate again.`);
      return operation;
    },
  };
}

import type { OperationFacts } from '../analysis/facts.ts';
import { withFileForms } from '../analysis/reply-files.ts';
import type { Config } from '../config/schema.ts';
import type { Api } from '../model/api.ts';
import { sentencesOf } from '../runtime/listing/plain-text.ts';
import type { CatalogueEntry, OperationPlan, ToolKind } from '../runtime/plan/operation.ts';
import { clip } from '../runtime/text.ts';
import { TOOL_DEFINITIONS } from '../runtime/tools/kinds.ts';
import type { ToolShape } from '../runtime/tools/tool.ts';
import { withFixedProperties } from './fixed-values.ts';
import { planParameters } from './parameters.ts';
import type { ToolHints } from './spec-extensions.ts';
import type { ToolNames } from './tool-names.ts';

const MAX_SUMMARY_LENGTH = 160;

export function toolKinds(facts: OperationFacts, config: Config): ToolKind[] {
  if (facts.collection) return ['list', 'aggregate'];
  const mayBatch = facts.effect.value === 'read' || config.batchWrites;
  const batched = facts.settings.batch ?? (facts.singleItem !== undefined && mayBatch);
  return batched ? ['call', 'batch'] : ['call'];
}

function ownDescription(facts: OperationFacts, hints: ToolHints): string | undefined {
  return facts.settings.description ?? hints.description;
}

function firstSentence(text: string): string {
  // Most summaries are one plain phrase, and a large API has tens of thousands.
  return /^[\w ',/-]*$/.test(text) ? text.trim() : (sentencesOf(text)[0] ?? '');
}

export function planEntry(
  facts: OperationFacts,
  names: ToolNames,
  kinds: ToolKind[],
  hints: ToolHints,
): CatalogueEntry {
  const { method, path, summary, description, tags, deprecated } = facts.operation;
  const entry: CatalogueEntry = { ...names, method, path, effect: facts.effect.value, kinds };
  const line = firstSentence(ownDescription(facts, hints) || summary || description || '');
  if (line) entry.summary = clip(line, MAX_SUMMARY_LENGTH);
  if (tags.length > 0) entry.tags = tags;
  if (deprecated) entry.deprecated = true;
  return entry;
}

export function planOperation(
  entry: CatalogueEntry,
  facts: OperationFacts,
  { api, config, hints }: { api: Api; config: Config; hints: ToolHints },
): OperationPlan {
  const fixed = { ...config.fixed, ...facts.settings.fixed };
  const description = ownDescription(facts, hints) || facts.operation.description || facts.operation.summary;
  const query = facts.query?.plan();
  const shape: ToolShape = {
    ...entry,
    description: description === entry.summary ? undefined : description,
    ownDescription: ownDescription(facts, hints) ? true : undefined,
    body: withFixedProperties(facts.body, fixed, api),
    reply: withFileForms(facts.reply.value, api.schemas),
    collection: facts.collection?.value,
    query: query && Object.keys(query).length > 0 ? query : undefined,
    baseUrl: facts.baseUrl,
    security: facts.auth.security,
  };

  const reserved = entry.kinds.flatMap((kind) => Object.keys(TOOL_DEFINITIONS[kind].addedArguments(shape)));
  const parameters = planParameters(
    facts,
    api,
    [...new Set(shape.body ? [...reserved, 'body'] : reserved)],
    fixed,
  );
  return parameters.length > 0 ? { ...shape, parameters } : shape;
}

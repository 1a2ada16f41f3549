import type { Api } from '../../model/api.ts';
import { type CollectionPlan, ROW_KEY } from '../../runtime/plan/collection.ts';
import { mayBeData } from '../../runtime/plan/reply.ts';
import { shapeOf } from '../../runtime/schema/flatten.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import { valueAt } from '../../runtime/values.ts';
import type { CollectionFacts, Fact, OperationFacts } from '../facts.ts';
import { type Envelope, envelopeOf } from './envelope.ts';
import { schemaOfExample } from './example.ts';
import { findPagingInputs, hasPosition, type PagingInputs } from './input-roles.ts';
import { inputsOf } from './inputs.ts';
import { findPaging } from './paging.ts';
import { readPagingExtension } from './paging-extensions.ts';
import { chooseRows } from './rows.ts';
import { replyPath } from './stated-paging.ts';
import { isListAnyway } from './unseen-rows.ts';
import { asksForCount } from './wording.ts';

type Rows = Omit<CollectionPlan, 'paging'>;

const UNKNOWN: Envelope = { candidates: [], signals: {}, opaque: true, isItem: false, keys: [] };

export function findCollection(facts: OperationFacts, api: Api): CollectionFacts | undefined {
  const { operation, settings, reply, body } = facts;
  const { schemas } = api;
  const isConfigured = settings.collection ?? (settings.rows ?? settings.paging) !== undefined;
  if (settings.collection === false || operation.method === 'HEAD' || operation.method === 'OPTIONS')
    return undefined;
  if (!isConfigured && !mayBeData(reply.value.format)) return undefined;

  const schema = replySchema(facts, schemas);
  const envelope = schema ? envelopeOf(schema, schemas) : UNKNOWN;
  const extension = readPagingExtension(operation, api);
  const { credentialParameters } = facts.auth;
  const inputs = inputsOf(operation, body, schemas).filter(
    ({ parameter }) => !parameter || !credentialParameters.includes(parameter),
  );
  const roles = findPagingInputs(inputs);

  const stated = (path: string | undefined) => (path ? rowsAt(replyPath(path), schema, schemas) : undefined);
  const byExtension = stated(extension?.rows);
  const inferred = inferRows(facts, envelope, roles, isConfigured || extension !== undefined);
  // Specs put `x-ms-pageable` on replies that have no `value`.
  const isExtensionRight = byExtension?.rowSchema !== undefined || !inferred?.rows;
  const rows = stated(settings.rows) ?? (isExtensionRight ? byExtension : undefined) ?? inferred;
  if (!rows) return undefined;

  const rowFields = Object.keys(shapeOf(rows.rowSchema ?? {}, schemas).properties ?? {});
  const clues = { operation, inputs, roles, signals: envelope.signals, replyKeys: envelope.keys, rowFields };
  const { paging, ...pagingFacts } = findPaging(clues, extension, settings.paging);
  const unconfigured: Fact<unknown>['basis'] = extension ? 'extension' : 'inference';
  return {
    value: { ...rows, rowSchema: rows.keyed ? withRowKey(rows.rowSchema) : rows.rowSchema, paging },
    basis: isConfigured ? 'config' : unconfigured,
    evidence: describeRows(rows, facts),
    ...pagingFacts,
  };
}

/** The reply's schema or, where that says nothing, the shape of its example. */
function replySchema({ operation, reply }: OperationFacts, schemas: SchemaSource): Schema | undefined {
  const { schema, mediaType } = reply.value;
  if (schema && !envelopeOf(schema, schemas).opaque) return schema;
  const success = operation.responses.find(({ status }) => status.startsWith('2'));
  const example = success?.contents.find((content) => content.mediaType === mediaType)?.example;
  return schemaOfExample(example) ?? schema;
}

function inferRows(
  facts: OperationFacts,
  envelope: Envelope,
  roles: PagingInputs,
  isStated: boolean,
): Rows | undefined {
  const { operation } = facts;
  const { format } = facts.reply.value;
  const isPaged = isStated || hasPosition(roles);
  const chosen = chooseRows(envelope, operation, isPaged);
  if (format === 'csv' || format === 'ndjson') {
    const isWhole = chosen?.path.length === 0;
    return { rows: [], rowSchema: isWhole ? chosen.rowSchema : undefined };
  }
  if (!isPaged && envelope.keys.length > 1 && asksForCount(operation)) return undefined;
  if (chosen) return { rows: chosen.path, ...(chosen.keyed && { keyed: true }), rowSchema: chosen.rowSchema };
  return isStated || isListAnyway(operation, envelope, isPaged, roles.size !== undefined) ? {} : undefined;
}

function rowsAt(path: string[], schema: Schema | undefined, schemas: SchemaSource): Rows {
  let shape = shapeOf(schema ?? {}, schemas);
  for (const key of path)
    shape = shapeOf((valueAt(shape.properties, [key]) as Schema | undefined) ?? {}, schemas);
  if (typeOf(shape) !== 'object') return { rows: path, rowSchema: shape.items };
  const values = typeof shape.additionalProperties === 'object' ? shape.additionalProperties : undefined;
  return { rows: path, keyed: true, rowSchema: values };
}

function withRowKey(rowSchema: Schema | undefined): Schema | undefined {
  return rowSchema && { allOf: [{ properties: { [ROW_KEY]: { type: 'string' } } }, rowSchema] };
}

function describeRows({ rows, keyed }: Rows, { reply }: OperationFacts): string {
  const { format } = reply.value;
  if (format === 'csv' || format === 'ndjson') return `replies with rows of ${format.toUpperCase()}`;
  if (!rows) return 'is named or paged like a list, though its schema shows no rows';
  const container = keyed ? 'a map of objects' : 'an array';
  return rows.length === 0
    ? `replies with ${container}`
    : `replies with ${container} under "${rows.join('.')}"`;
}

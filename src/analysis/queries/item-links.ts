import { operationFinder } from '../../config/operation-settings.ts';
import type { Api, Parameter } from '../../model/api.ts';
import { InputError } from '../../model/diagnostic.ts';
import { ROW_KEY } from '../../runtime/plan/collection.ts';
import { operationKey } from '../../runtime/plan/operation.ts';
import type { ItemLink } from '../../runtime/plan/query.ts';
import { fieldsOf } from '../../runtime/query/schema-fields.ts';
import { shapeOf } from '../../runtime/schema/flatten.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import type { Schema } from '../../runtime/schema/schema.ts';
import { itemSchemaOf } from '../../runtime/shims/items/envelope.ts';
import { idFieldAmong } from '../../runtime/shims/items/ids.ts';
import { lazy } from '../../runtime/values.ts';
import type { OperationFacts } from '../facts.ts';
import { keyOf } from '../words.ts';
import { refOf } from './inputs.ts';
import { nounOf, parameterIn, segmentsOf } from './path-segments.ts';

export interface LinkedItem {
  link: ItemLink;
  facts: OperationFacts;
  schema: Schema | undefined;
}

interface Candidate {
  facts: OperationFacts;
  id: Parameter;
}

const DATA_FORMATS = ['json', 'xml', 'unknown'];
/** Query parameters that say whose data or which version of it is meant, and so apply to items too. */
const CONTEXT =
  /(^|_)(version|ref|tenant|account|org|organization|workspace|project|locale|lang|language)(_id)?$/;

/** Finds, for a list, the read that gives one of its rows in full. */
export function itemFinder(
  operations: OperationFacts[],
  api: Api,
): (list: OperationFacts) => LinkedItem | undefined {
  const byFamily = new Map<string, Candidate[]>();
  for (const facts of operations) {
    const id = facts.singleItem?.value;
    if (!id || facts.effect.value !== 'read' || facts.body?.required) continue;
    if (!givesData(facts)) continue;
    const segments = segmentsOf(facts.operation.path);
    const at =
      id.in === 'path' ? segments.findLastIndex((text) => parameterIn(text) === id.name) : segments.length;
    if (at < 0 || segments.slice(at + 1).some((segment) => nounOf(segment) !== '')) continue;
    const family = familyOf(segments.slice(0, at)).join('/');
    byFamily.getOrInsert(family, []).push({ facts, id });
  }
  const findOperation = lazy(() => operationFinder(api));

  return (list) => {
    const { item: configured } = list.settings;
    if (configured === false) return undefined;
    if (configured) {
      const operation = findOperation()(configured.operation);
      const item = operations.find((facts) => facts.operation === operation);
      return configuredItem(list, item, configured, api);
    }
    for (const { family, isOwn } of familiesOf(list)) {
      for (const candidate of byFamily.get(family) ?? []) {
        const linked = linkTo(candidate, list, api);
        if (linked && (isOwn || looksAlike(list, linked, api))) return linked;
      }
    }
    return undefined;
  };
}

/** Not so a file, nor a check such as "is this user a member?", which answers 204. */
function givesData({ operation, reply }: OperationFacts): boolean {
  const successes = operation.responses.filter(({ status }) => status.startsWith('2'));
  const isCheck = successes.length > 0 && successes.every(({ status }) => status === '204');
  return DATA_FORMATS.includes(reply.value.format) && !isCheck;
}

/** Segments reduced to what a list and its item share: `/v1/listTickets` and `/v1/ticket/get` are alike. */
function familyOf(segments: readonly string[]): string[] {
  return segments.map((segment) => (parameterIn(segment) ? '{}' : nounOf(segment))).filter(Boolean);
}

/** Where a list's items may be: under its own path, or for `/users/{id}/tickets` under `/tickets`. */
function familiesOf({ operation }: OperationFacts): { family: string; isOwn: boolean }[] {
  const own = familyOf(segmentsOf(operation.path));
  const families = [own];
  // A view such as `/tickets/recent`.
  if (own.length > 1 && own.at(-2) !== '{}' && own.at(-1) !== '{}') families.push(own.slice(0, -1));
  for (let end = own.length - 2; end >= 1; end--) {
    if (own[end] === '{}') families.push([...own.slice(0, end - 1), ...own.slice(-1)]);
  }
  return families.map((family) => ({ family: family.join('/'), isOwn: family === own }));
}

/** Away from the list's own path, the rows must fit the item. */
function looksAlike(list: OperationFacts, item: LinkedItem, api: Api): boolean {
  const rowSchema = list.collection?.value.rowSchema;
  const inRows = [...fieldsOf(rowSchema, api.schemas).keys()];
  const inItem = fieldsOf(item.schema, api.schemas);
  if (inRows.length > 0) return inRows.every((name) => inItem.has(name));
  if (!rowSchema || inItem.size === 0 || !hasBareIds(list, api)) return false;
  // The strings of `/recipes/categories` are not ids of recipes.
  const nounAt = ({ operation }: OperationFacts) =>
    familyOf(segmentsOf(operation.path)).findLast((noun) => noun !== '{}');
  return nounAt(list) === nounAt(item.facts) || typeOf(shapeOf(rowSchema, api.schemas)) === 'integer';
}

export function hasBareIds({ collection }: OperationFacts, api: Api): boolean {
  const { rowSchema } = collection?.value ?? {};
  const type = rowSchema && typeOf(shapeOf(rowSchema, api.schemas));
  return type === 'string' || type === 'integer' || type === 'number';
}

function linkTo(
  { facts, id }: Candidate,
  list: OperationFacts,
  api: Api,
  givenField?: string,
): LinkedItem | undefined {
  const inRows = fieldsOf(list.collection?.value.rowSchema, api.schemas);
  const keys = [...inRows.keys(), ...(list.collection?.value.keyed ? [ROW_KEY] : [])];
  const idField = givenField ?? idFieldAmong(keys, id.name);
  const shared = sharedInputs(list, facts, id);
  if (!shared || (inRows.size > 0 && idField === undefined)) return undefined;

  const link: ItemLink = { operation: operationKey(facts.operation), input: refOf(id) };
  if (idField !== undefined) link.idField = idField;
  if (shared.length > 0) link.shared = shared;
  return {
    link,
    facts,
    schema: itemSchemaOf({ reply: facts.reply.value, path: facts.operation.path }, api.schemas),
  };
}

/** What the item takes from the list's call, or nothing if it needs something that the list doesn't have. */
function sharedInputs(list: OperationFacts, item: OperationFacts, id: Parameter): ItemLink['shared'] {
  const listSegments = segmentsOf(list.operation.path);
  const itemSegments = segmentsOf(item.operation.path);
  const shared: NonNullable<ItemLink['shared']> = [];
  for (const parameter of item.operation.parameters) {
    const { name, in: place, required } = parameter;
    if (parameter === id || item.auth.credentialParameters.includes(parameter)) continue;
    if (!required && !appliesToItems(parameter)) continue;

    // The two paths may call the same thing `{id}` and `{project_id}`.
    const at = place === 'path' ? itemSegments.indexOf(`{${name}}`) : -1;
    const isSamePlace = at >= 0 && listSegments[at - 1] === itemSegments[at - 1];
    const listName = (isSamePlace && parameterIn(listSegments[at])) || name;
    const source = list.operation.parameters.find((other) => other.name === listName && other.in === place);
    if (source) shared.push({ from: refOf(source), to: refOf(parameter) });
    else if (required && !Object.hasOwn(item.settings.fixed ?? {}, name)) return undefined;
  }
  return shared;
}

function appliesToItems({ name, in: place }: Parameter): boolean {
  return place === 'query' ? CONTEXT.test(keyOf(name)) : !/^(if|range|prefer)(_|$)/.test(keyOf(name));
}

function configuredItem(
  list: OperationFacts,
  item: OperationFacts | undefined,
  setting: { operation: string; parameter?: string; idField?: string },
  api: Api,
): LinkedItem {
  const refuse = (reason: string) => {
    const subject = `The config gives "${setting.operation}" as the item of ${operationKey(list.operation)}`;
    return new InputError(`${subject}, but ${reason}.`);
  };
  if (item?.effect.value !== 'read') throw refuse('it is not a read');
  const id = setting.parameter
    ? item.operation.parameters.find(({ name }) => name === setting.parameter)
    : item.singleItem?.value;
  if (!id) throw refuse('item.parameter must name its parameter that takes the id');
  if (!sharedInputs(list, item, id))
    throw refuse('it has a required parameter that the list lacks. Set it in fixed');
  const linked = linkTo({ facts: item, id }, list, api, setting.idField);
  if (!linked) throw refuse(`item.idField must name the row's field that holds the ${id.name}`);
  return linked;
}

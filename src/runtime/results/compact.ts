import { isObject, type JsonObject } from '../values.ts';

const NAME_KEYS = [
  'name',
  'login',
  'username',
  'title',
  'display_name',
  'displayName',
  'label',
  'key',
  'slug',
];
const ID_KEYS = ['id', 'Id', 'ID', '_id', 'uuid', 'uid'];

/** A nested list longer than this is only counted. */
const MOST_ITEMS = 10;

/**
 * A row's own scalars, with each nested object reduced to its id and name. Those are keyed by path, as
 * `select` keys them, so that nothing reduced stands under its original key.
 */
export function compactRow(row: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(row).flatMap(([key, value]) => compactField(key, value)));
}

function compactField(key: string, value: unknown): [string, unknown][] {
  if (isObject(value)) return identifyingKeys(value).map((inner) => [`${key}.${inner}`, value[inner]]);
  if (!Array.isArray(value)) return [[key, value]];
  if (value.length <= MOST_ITEMS && value.every(isScalar)) return [[key, value]];

  const keys = value.length <= MOST_ITEMS && value.every(isObject) ? identifyingKeys(value[0] ?? {}) : [];
  if (keys.length === 0) return [[`${key}.length`, value.length]];
  return keys.map((inner) => [`${key}.${inner}`, value.map((item) => item[inner])]);
}

function identifyingKeys(object: JsonObject): string[] {
  const isSet = (key: string) => Object.hasOwn(object, key) && isScalar(object[key]);
  return [ID_KEYS.find(isSet), NAME_KEYS.find(isSet)].filter((key) => key !== undefined);
}

function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || value === null;
}

import type { ReplyPath } from '../../runtime/plan/collection.ts';
import { alternatives, shapeOf } from '../../runtime/schema/flatten.ts';
import { typeOf } from '../../runtime/schema/keywords.ts';
import type { Schema, SchemaSource } from '../../runtime/schema/schema.ts';
import {
  ID_KEYS,
  isBookkeeping,
  NEXT_VALUE,
  PAGING_HOLDER,
  ROWS_KEY,
  SIDE_KEY,
  type Signal,
  signalOf,
  WRAPPER_KEY,
} from '../../runtime/shims/paging/vocabulary.ts';
import { memoizeText } from '../../runtime/values.ts';
import { cachedPlainName } from '../words.ts';

/** An array or a map in a reply, which may be its rows. */
export interface Candidate {
  path: ReplyPath;
  keyed: boolean;
  rowSchema: Schema | undefined;
  holdsObjects: boolean;
  /** Its key is one like `data`, which says only that it holds rows. */
  generic: boolean;
  /** Its key is one like `errors`, which seldom holds rows. */
  side: boolean;
  /** How many fields on the way to it say something of their own, as an item's do. */
  otherFields: number;
  /** An object on the way to it has an id. */
  inItem: boolean;
}

/** What a reply's schema holds, whichever operation returns it. */
export interface Envelope {
  candidates: Candidate[];
  signals: Partial<Record<Signal, ReplyPath>>;
  /** The schema says nothing of what is inside, or of what its one wrapper holds. */
  opaque: boolean;
  /** It has an id of its own. */
  isItem: boolean;
  /** Its own properties. */
  keys: string[];
}

const MAX_DEPTH = 3;

const traitsOf = memoizeText((key) => {
  const plain = cachedPlainName(key);
  return {
    generic: ROWS_KEY.test(plain),
    side: SIDE_KEY.test(plain),
    wrapper: WRAPPER_KEY.test(plain),
    holder: PAGING_HOLDER.test(plain),
    bookkeeping: isBookkeeping(key),
    signal: signalOf(key),
  };
});

const envelopes = new WeakMap<Schema, Envelope>();

export function envelopeOf(schema: Schema, schemas: SchemaSource): Envelope {
  const shape = shapeOf(schema, schemas);
  return envelopes.getOrInsertComputed(shape, () => {
    const root = { path: [], generic: true, side: false, otherFields: 0, inItem: false };
    const candidates = candidatesIn(shape, root, schemas);
    const keys = Object.keys(shape.properties ?? {});
    return {
      candidates,
      signals: signalsIn(shape, [], schemas),
      opaque: candidates.every(({ side }) => side) && isOpaque(shape, schemas),
      isItem: keys.some((key) => ID_KEYS.includes(key)),
      keys,
    };
  });
}

function isOwn(key: string): boolean {
  const { bookkeeping, side, generic } = traitsOf(key);
  return generic || !(bookkeeping || side);
}

function isOpaque(shape: Schema, schemas: SchemaSource): boolean {
  const saysNothing = (each: Schema) =>
    (typeOf(each) ?? 'object') === 'object' &&
    Object.keys(each.properties ?? {}).length === 0 &&
    /^(undefined|object|array)$/.test(String(mapValues(each)?.type));
  const own = Object.entries(shape.properties ?? {}).filter(([key]) => isOwn(key));
  return (
    saysNothing(shape) || (own.length === 1 && own.every(([, only]) => saysNothing(shapeOf(only, schemas))))
  );
}

type Place = Omit<Candidate, 'keyed' | 'rowSchema' | 'holdsObjects'>;

function candidatesIn(shape: Schema, place: Place, schemas: SchemaSource): Candidate[] {
  const isObject = (row: Schema | undefined) =>
    row !== undefined && typeOf(shapeOf(row, schemas)) === 'object';
  if (typeOf(shape) === 'array') {
    if (shape.prefixItems) return [];
    return [{ ...place, keyed: false, rowSchema: shape.items, holdsObjects: isObject(shape.items) }];
  }

  const keys = Object.keys(shape.properties ?? {});
  if (keys.length === 0) {
    const row = mapValues(shape);
    const hasFields = row && alternatives(row, schemas).some((option) => option.properties);
    return hasFields ? [{ ...place, keyed: true, rowSchema: row, holdsObjects: true }] : [];
  }
  return place.path.length < MAX_DEPTH ? candidatesUnder(shape.properties ?? {}, place, schemas) : [];
}

function candidatesUnder(
  properties: Record<string, Schema>,
  place: Place,
  schemas: SchemaSource,
): Candidate[] {
  const keys = Object.keys(properties);

  const ownFields = keys.filter(isOwn).length;
  const inItem = place.inItem || keys.some((key) => ID_KEYS.includes(key));
  const candidates: Candidate[] = [];
  for (const key of keys) {
    const child = shapeOf(properties[key] ?? {}, schemas);
    if (!mayHoldRows(child)) continue;
    const { generic, side, wrapper, holder } = traitsOf(key);
    const otherFields = place.otherFields + ownFields - (isOwn(key) ? 1 : 0);
    const leadsOn = wrapper || (otherFields === 0 && !holder && !side);
    if (child.properties && (inItem || !leadsOn)) continue;
    candidates.push(
      ...candidatesIn(child, { path: [...place.path, key], generic, side, otherFields, inItem }, schemas),
    );
  }
  return candidates;
}

function mayHoldRows(shape: Schema): boolean {
  return typeOf(shape) === 'array' || shape.properties !== undefined || mapValues(shape) !== undefined;
}

function mapValues({ additionalProperties, patternProperties }: Schema): Schema | undefined {
  if (typeof additionalProperties === 'object') return additionalProperties;
  return patternProperties && Object.values(patternProperties)[0];
}

function fitsSignal(signal: Signal, shape: Schema): boolean {
  const type = typeOf(shape);
  if (signal === 'more' || signal === 'last' || signal === 'partial') return type === 'boolean';
  return type !== 'array' && type !== 'boolean' && !shape.properties;
}

function signalsIn(shape: Schema, path: ReplyPath, schemas: SchemaSource): Envelope['signals'] {
  const own: Envelope['signals'] = {};
  let nested: Envelope['signals'] = {};
  const isInNext = traitsOf(path.at(-1) ?? '').signal === 'next';
  const entries = Object.entries(shape.properties ?? {});
  for (const [key, property] of entries) {
    const { holder, wrapper, signal: named } = traitsOf(key);
    const signal = isInNext && NEXT_VALUE.test(cachedPlainName(key)) ? 'next' : named;
    const child = shapeOf(property, schemas);
    if (signal && fitsSignal(signal, child)) own[signal] ??= [...path, key];
    else if (child.properties && (holder || wrapper || entries.length === 1) && path.length < MAX_DEPTH) {
      nested = { ...signalsIn(child, [...path, key], schemas), ...nested };
    }
  }
  return { ...nested, ...own };
}

import * as yaml from 'js-yaml';
import { MAX_NESTING, TOO_DEEP, TOO_MANY_ALIASES } from '../limits.ts';
import type { KeyWalk } from './keys.ts';
import { fileError, positionAt, syntaxError } from './position.ts';
import { keepSpelling } from './spelling.ts';
import { walkYamlKeys } from './yaml-keys.ts';

/** A scalar on its way into a mapping or sequence, whose value doesn't show how it was typed. */
class Spelled {
  readonly value: unknown;
  readonly source: string;

  constructor(value: unknown, source: string) {
    this.value = value;
    this.source = source;
  }
}

function keepingSpelling(tag: yaml.ScalarTagDefinition): yaml.ScalarTagDefinition {
  return {
    ...tag,
    resolve(source, isExplicit, tagName) {
      const value = tag.resolve(source, isExplicit, tagName);
      if (value === yaml.NOT_RESOLVED) return value;
      if (/^-?\d+$/.test(source) && !Number.isSafeInteger(value)) return source;
      return String(value) === source ? value : new Spelled(value, source);
    },
  };
}

function unwrap(value: unknown, holder: object, key: string | number): unknown {
  if (!(value instanceof Spelled)) return value;
  keepSpelling(holder, key, value.source);
  return value.value;
}

const keyOf = (key: unknown): unknown => (key instanceof Spelled ? key.source : key);

const mapTag: typeof yaml.mapTag = {
  ...yaml.mapTag,
  has: (map, key) => yaml.mapTag.has(map, keyOf(key)),
  addPair(map, written, value) {
    const key = keyOf(written);
    // To YAML it is part of the key, which would quietly move the line out of its parent.
    if (typeof key === 'string' && key.startsWith('\u00A0'))
      return 'a key starts with a no-break space (U+00A0)';
    return yaml.mapTag.addPair(map, key, unwrap(value, map, String(key)));
  },
};

const seqTag: typeof yaml.seqTag = {
  ...yaml.seqTag,
  addItem: (list, item, index) => yaml.seqTag.addItem(list, unwrap(item, list, index), index),
};

// Some writers tag dates and bytes. A spec holds only what JSON can, so they stay text.
const textTags = [yaml.timestampTag, yaml.binaryTag].map(({ tagName }) => ({ ...yaml.strTag, tagName }));

const schema = yaml.CORE_SCHEMA.withTags(
  [yaml.intCoreTag, yaml.floatCoreTag, yaml.boolCoreTag].map(keepingSpelling),
  [yaml.mergeTag, mapTag, seqTag],
  textTags,
);

const LIMIT_CAUSES = { maxDepth: TOO_DEEP, maxTotalMergeKeys: TOO_MANY_ALIASES };

export function parseYaml(file: string, text: string): { value: unknown; walk: KeyWalk } {
  // The parser counts a scalar and a mapping's key as levels. The exact limit is checked on the result.
  const readEvents = () => yaml.parseEvents(text, { maxDepth: MAX_NESTING * 2 });
  try {
    const events = readEvents();
    // As in JSON, the last of two equal keys wins.
    const options = { source: text, schema, json: true, maxTotalMergeKeys: text.length + 100_000 };
    const documents = yaml.constructFromEvents(events, options).filter((document) => document !== null);
    if (documents.length > 1)
      throw fileError(file, 'it holds several YAML documents, and only one can be read');

    // Events are many times the text's size, so they are kept only until memory is wanted.
    const kept = new WeakRef(events);
    return {
      value: documents[0],
      walk: (visitor) => walkYamlKeys(text, kept.deref() ?? readEvents(), visitor),
    };
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    const { reason, mark } = error;
    const offset = mark?.position ?? 0;
    const limit = Object.entries(LIMIT_CAUSES).find(([option]) => reason.includes(option))?.[1];
    throw limit
      ? fileError(file, limit, positionAt(text, offset))
      : syntaxError(file, text, offset, 'YAML', reason);
  }
}

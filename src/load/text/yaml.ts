// js-yaml 4, as in Swagger Editor. Version 5 refuses a `]` or quoted line that is no deeper than its key, and
// specs written by hand are full of those.
import { CORE_SCHEMA, type LoadOptions, loadAll, Type, types, YAMLException } from 'js-yaml';
import type { JsonObject } from '../../runtime/values.ts';
import { MAX_NESTING, TOO_DEEP, TOO_MANY_ALIASES } from '../limits.ts';
import { fileError, syntaxError } from './errors.ts';
import type { KeyWalk } from './keys.ts';
import { positionAt } from './position.ts';
import { setSpelled } from './spelling.ts';
import { recordNodes, walkYamlKeys, type YamlNode } from './yaml-keys.ts';

/** A scalar whose value doesn't show how it was typed. */
class Spelled {
  readonly value: unknown;
  readonly source: string;
  /** With a tag of its own, the parser asks `toString` what it is as a key. */
  readonly [Symbol.toStringTag] = 'Spelled';

  constructor(value: unknown, source: string) {
    this.value = value;
    this.source = source;
  }

  toString(): string {
    return this.source;
  }
}

function scalarType(name: string, resolve: Type['resolve'], construct: Type['construct']): Type {
  return new Type(`tag:yaml.org,2002:${name}`, { kind: 'scalar', resolve, construct });
}

function keepingSpelling(name: 'int' | 'float' | 'bool'): Type {
  return scalarType(name, types[name].resolve, (source: string) => {
    const value = types[name].construct(source);
    if (/^-?\d+$/.test(source) && !Number.isSafeInteger(value)) return source;
    return String(value) === source ? value : new Spelled(value, source);
  });
}

const schema = CORE_SCHEMA.extend({
  implicit: [keepingSpelling('int'), keepingSpelling('float'), keepingSpelling('bool'), types.merge],
  // Some writers tag dates and bytes. A spec holds only what JSON can, so they stay text.
  explicit: ['timestamp', 'binary'].map((name) => scalarType(name, () => true, String)),
});

const LIMIT_CAUSES = { maxDepth: TOO_DEEP, maxTotalMergeKeys: TOO_MANY_ALIASES };

export function parseYaml(file: string, text: string): { value: unknown; walk: KeyWalk } {
  const { values, nodes } = read(file, text);
  if (values.length > 1) throw fileError(file, 'it holds several YAML documents, and only one can be read');
  settle(values, file, text);

  // Nodes are many times the text's size, so they are kept only until memory is wanted.
  const kept = new WeakRef(nodes);
  return {
    value: values[0],
    walk(visitor) {
      for (const node of kept.deref() ?? read(file, text).nodes) walkYamlKeys(text, node, visitor);
    },
  };
}

function read(file: string, text: string): { values: unknown[]; nodes: YamlNode[] } {
  const nodes: YamlNode[] = [];
  const options: LoadOptions = {
    schema,
    // As in JSON, the last of two equal keys wins.
    json: true,
    // The parser counts scalars as levels too. The exact limit is checked on the result.
    maxDepth: MAX_NESTING * 2,
    maxTotalMergeKeys: text.length + 100_000,
    listener: recordNodes(nodes),
  };
  try {
    const documents = loadAll(text, null, options);
    return { values: documents.filter((value) => value !== null && value !== undefined), nodes };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { reason, mark } = error;
    const offset = mark?.position ?? 0;
    const limit = Object.entries(LIMIT_CAUSES).find(([option]) => reason.includes(option))?.[1];
    throw limit
      ? fileError(file, limit, positionAt(text, offset))
      : syntaxError(file, text, causeOffset(text, offset), 'YAML', reason);
  }
}

/** A no-break space after a colon runs the line into the next, and the parser stops only there. */
function causeOffset(text: string, stoppedAt: number): number {
  const pasted = text.lastIndexOf(':\u00A0', stoppedAt);
  const isOnLineBefore = pasted >= 0 && /^.*[\r\n]+.*$/.test(text.slice(pasted, stoppedAt));
  return isOnLineBefore ? pasted : stoppedAt;
}

/** Puts each spelled scalar's value in its place. What aliases share is visited once. */
function settle(root: object, file: string, text: string): void {
  const holders = new Set([root]);
  for (const holder of holders) {
    for (const key of Object.keys(holder)) {
      // To YAML it is part of the key, which would quietly move the line out of its parent.
      if (key.startsWith('\u00A0'))
        throw syntaxError(
          file,
          text,
          text.indexOf(key),
          'YAML',
          'a key starts with a no-break space (U+00A0)',
        );
      const value = (holder as JsonObject)[key];
      if (value instanceof Spelled) setSpelled(holder, key, value.value, value.source);
      else if (typeof value === 'object' && value !== null) holders.add(value);
    }
  }
}

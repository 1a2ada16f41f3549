import type { JsonObject } from '../../runtime/values.ts';
import { MAX_NESTING, TOO_DEEP, TOO_MANY_ALIASES } from '../limits.ts';

/** What one quick pass over a parsed file finds. */
export interface Survey {
  /** Each distinct `$ref`, and each discriminator target that is written as one. */
  refs: Set<string>;
  /** Some schema has an `$id` or an `$anchor` that a `$ref` may use. */
  hasIdentifiers: boolean;
  /** An integer beyond 2^53 stands where its exact value matters. */
  hasRoundedInteger: boolean;
  /** About how many characters it would take to write out, with each alias in full. */
  size: number;
}

export class LimitPassed extends Error {
  /** The way down to where it was passed. */
  readonly keys: (string | number)[] = [];
}

/** Extensions that refer to a file for each operation, none of which is needed. */
const SAMPLES = /^x-(ms-examples|code-?samples)$/i;
const EXAMPLES = /^(x-)?examples?$/;
const BOUND = /^(exclusive)?m(in|ax)(imum|Length|Items)$/i;

/** It throws `LimitPassed` when `root` is deeper or larger than it may be. */
export function survey(
  root: unknown,
  { maxSize = Number.POSITIVE_INFINITY, maxNesting = MAX_NESTING } = {},
): Survey {
  const found: Omit<Survey, 'size'> = { refs: new Set(), hasIdentifiers: false, hasRoundedInteger: false };
  const trail: (string | number)[] = [];
  let size = 0;

  function refuse(cause: string, depth: number): never {
    const error = new LimitPassed(cause);
    error.keys.push(...trail.slice(0, depth));
    throw error;
  }

  function noteText(key: string | number, text: string, depth: number): void {
    if (key === '$ref') {
      const isSample =
        !text.startsWith('#') && trail.slice(0, depth).some((step) => SAMPLES.test(String(step)));
      if (!isSample) found.refs.add(text);
    } else if (key === '$id' || key === '$anchor' || key === '$dynamicAnchor') {
      found.hasIdentifiers = true;
    } else if (trail[depth - 1] === 'mapping' && trail[depth - 2] === 'discriminator') {
      if (/#|\.(json|ya?ml)$/i.test(text)) found.refs.add(text);
    }
  }

  function visit(key: string | number, value: unknown, depth: number): void {
    size += typeof key === 'string' ? key.length + 2 : 2;
    if (typeof value === 'string') {
      size += value.length;
      noteText(key, value, depth);
    } else if (typeof value === 'object' && value !== null) {
      trail[depth] = key;
      visitChildren(value, depth + 1);
    } else if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      const keys = [...trail.slice(0, depth), key].map(String);
      found.hasRoundedInteger ||= !BOUND.test(String(key)) && !keys.some((step) => EXAMPLES.test(step));
    }
  }

  function visitChildren(value: object, depth: number): void {
    if (depth >= maxNesting) refuse(TOO_DEEP, depth);
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) visit(index, value[index], depth);
    } else {
      for (const key in value) visit(key, (value as JsonObject)[key], depth);
    }
    if (size > maxSize) refuse(TOO_MANY_ALIASES, depth);
  }

  if (typeof root === 'object' && root !== null) visitChildren(root, 0);
  return { ...found, size };
}

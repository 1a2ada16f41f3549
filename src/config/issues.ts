import type { z } from 'zod';
import type { DataFile } from '../load/data-file.ts';
import { pointerOf } from '../model/location.ts';
import { quotedHint } from '../runtime/nearest.ts';
import { isObject, valueAt } from '../runtime/values.ts';
import { configJsonSchema } from './json-schema.ts';

/** The keys that the config allows at `path`. */
function keysAt(schema: unknown, path: string[]): string[] {
  if (!isObject(schema)) return [];
  const branches = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(branches)) return branches.flatMap((branch) => keysAt(branch, path));
  const [key, ...rest] = path;
  if (key === undefined) return Object.keys(isObject(schema.properties) ? schema.properties : {});
  return keysAt(valueAt(schema, ['properties', key]) ?? schema.items ?? schema.additionalProperties, rest);
}

/** One line for each mistake, with the file, the line, and for an unknown key the nearest known one. */
export function describeIssues(issues: z.core.$ZodIssue[], file: string, data: DataFile): string {
  const located = (path: string[], message: string) => {
    const { line, column } = data.positionOf(pointerOf(path));
    return `${file}:${line}:${column}: ${path.join('.') || 'the config'}: ${message}`;
  };

  const lines = issues.flatMap((issue) => {
    const path = issue.path.map(String);
    if (issue.code !== 'unrecognized_keys') return located(path, issue.message);
    const known = keysAt(configJsonSchema(), path);
    return issue.keys.map((key) => located([...path, key], `Unknown key.${quotedHint(key, known)}`));
  });
  return lines.join('\n');
}

import { alternatives, flatten } from '../schema/flatten.ts';
import type { Schema, SchemaSource } from '../schema/schema.ts';
import { isObject, valueAt } from '../values.ts';
import { hasType, typesOf } from './json-types.ts';
import { type Path, type Problem, unlisted, wrongType } from './problems.ts';

/** A union's branches, the likeliest first: one that takes the value as it stands, with most of its fields. */
export function branchesFor(value: unknown, union: Schema, schemas: SchemaSource): Schema[] {
  const branches = alternatives(union, schemas);
  const keys = isObject(value) ? Object.keys(value) : [];
  const scored = branches.map((branch) => {
    const knownFields = keys.filter((key) => Object.hasOwn(branch.properties ?? {}, key)).length;
    return { branch, score: knownFields + (hasType(value, typesOf(branch)) ? 1 : 0) };
  });
  return scored.sort((one, other) => other.score - one.score).map(({ branch }) => branch);
}

/** The schema that an object's discriminator names. */
export function subtypeOf(
  value: unknown,
  { discriminator }: Schema,
  schemas: SchemaSource,
): Schema | undefined {
  const tag = discriminator && valueAt(value, [discriminator.propertyName]);
  const name = typeof tag === 'string' ? valueAt(discriminator?.mapping, [tag]) : undefined;
  const subtype = typeof name === 'string' ? schemas.get(name) : undefined;
  return subtype && flatten(subtype, schemas);
}

export function allowsNull(schema: Schema, schemas: SchemaSource, seen = new Set<Schema>()): boolean {
  if (seen.has(schema)) return false;
  seen.add(schema);
  if (typesOf(schema).includes('null') || schema.enum?.includes(null)) return true;
  return schema.anyOf?.some((branch) => allowsNull(flatten(branch, schemas), schemas, seen)) ?? false;
}

/** Of each branch's problems, those of the branch that the caller most likely meant. */
export function likeliestProblems(failures: Problem[][], given: unknown, path: Path): Problem[] {
  const expectedBy = ([first]: Problem[]) =>
    first?.path.length === path.length ? first.expected : undefined;
  const rightType = failures.filter((problems) => !expectedBy(problems));
  if (rightType.length === 0 && failures.length > 0) {
    return [wrongType(path, [...new Set(failures.map(expectedBy))].join(' or '), given)];
  }
  const listed = rightType.find((problems) => problems.every((problem) => !problem.choices));
  if (listed) return listed;
  // Each branch lists a few values, as a union of constants or a tag on objects does.
  const misses = rightType.flat().filter((problem) => problem.choices);
  const [first] = misses;
  if (!first) return [];
  const alike = misses.filter((miss) => miss.path.join() === first.path.join());
  const choices = [...new Set(alike.flatMap((miss) => miss.choices ?? []))];
  return [unlisted(first.path, choices, valueAt(given, first.path.slice(path.length).map(String)))];
}

import { isDeepStrictEqual } from 'node:util';
import { alternatives, flatten } from '../schema/flatten.ts';
import type { Schema, SchemaSource, SchemaType } from '../schema/schema.ts';
import { isObject, type JsonObject, valueAt } from '../values.ts';
import { nearest } from '../words.ts';
import { brokenBound } from './bounds.ts';
import { ExactInteger, integerFrom, parseJsonText } from './exact-integer.ts';
import { fileProblem } from './files.ts';
import { type Path, type Problem, unknownName, unlisted, wrongType } from './problems.ts';

export interface Check {
  schemas: SchemaSource;
  problems: Problem[];
  /** Whether `format: binary` means a file. Elsewhere it is a string like any other. */
  takesFiles?: boolean;
  /** Each union's verdict on each object, without which nested unions take exponential time. */
  verdicts?: Map<Schema, Map<unknown, Verdict>>;
}

interface Verdict {
  value: unknown;
  problems: Problem[];
}

const ANYTHING: Schema = {};
const MAX_DEPTH = 200;
const MAX_PROBLEMS = 20;
const TYPE_NAMES: Record<SchemaType, string> = {
  object: 'an object',
  array: 'an array',
  string: 'a string',
  integer: 'an integer',
  number: 'a number',
  boolean: 'true or false',
  null: 'null',
};

/**
 * Checks a value as leniently as a live API would, and gives it as it should be sent: JSON text parsed, and
 * strings of digits as integers. What is wrong is added to `check.problems`.
 */
export function conform(given: unknown, declared: Schema, path: Path, check: Check): unknown {
  const fail = (problem: Problem | undefined) => {
    if (problem && check.problems.length < MAX_PROBLEMS) check.problems.push(problem);
    return given;
  };
  if (path.length > MAX_DEPTH) return fail({ path: path.slice(0, 1), message: 'is nested too deeply.' });
  const schema = flatten(declared, check.schemas);
  if (given === null && allowsNull(schema, check.schemas)) return null;
  if (schema.anyOf?.length) return conformToUnion(given, schema, path, check);
  if (schema.format === 'binary' && check.takesFiles) {
    const file = typeof given === 'string' ? (parseJsonText(given) ?? given) : given;
    fail(fileProblem(file, path));
    return file;
  }

  const types = typesOf(schema);
  const value = types.length === 0 || hasType(given, types) ? given : converted(given, types);
  if (value === undefined)
    return fail(wrongType(path, types.map((type) => TYPE_NAMES[type]).join(' or '), given));
  if (hasLostDigits(value, types)) {
    const message = 'is beyond 2^53, where a JSON number loses digits. Give it as a string of digits.';
    return fail({ path, message });
  }
  const choices = schema.const === undefined ? schema.enum : [schema.const];
  if (choices?.length && !isListed(value, choices)) return fail(unlisted(path, choices, value));
  const message = brokenBound(value instanceof ExactInteger ? Number(value) : value, schema);
  if (message) return fail({ path, message });

  if (Array.isArray(value)) {
    return value.map((item, index) => {
      return conform(item, schema.prefixItems?.[index] ?? schema.items ?? ANYTHING, [...path, index], check);
    });
  }
  return hasType(value, ['object']) ? conformObject(value as JsonObject, schema, path, check) : value;
}

function typesOf({ type, properties, items }: Schema): SchemaType[] {
  if (type) return Array.isArray(type) ? type : [type];
  if (properties) return ['object'];
  return items ? ['array'] : [];
}

function hasType(value: unknown, types: SchemaType[]): boolean {
  if (value === null) return types.includes('null');
  if (Array.isArray(value)) return types.includes('array');
  if (value instanceof ExactInteger || Number.isInteger(value)) {
    return types.includes('integer') || types.includes('number');
  }
  return types.includes(typeof value as SchemaType);
}

function converted(value: unknown, types: SchemaType[]): unknown {
  if (typeof value !== 'string') return undefined;
  const meant = /^\s*[[{]/.test(value) ? parseJsonText(value) : integerFrom(value);
  return meant !== undefined && hasType(meant, types) ? meant : undefined;
}

/** A float may be as large as it likes, but an untyped number in the range of 64-bit ids is taken for one. */
function hasLostDigits(value: unknown, types: SchemaType[]): boolean {
  if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return false;
  return types.includes('number') || types.length === 0 ? Math.abs(value) <= 2 ** 64 : true;
}

function isListed(value: unknown, choices: unknown[]): boolean {
  if (choices.includes(value)) return true;
  // Specs often list an array's items on the array, or numbers for a string.
  if (Array.isArray(value) && !choices.some(Array.isArray))
    return value.every((item) => isListed(item, choices));
  if (value instanceof ExactInteger) return choices.some((choice) => Number(choice) === Number(value));
  if (typeof value === 'object') return choices.some((choice) => isDeepStrictEqual(choice, value));
  return choices.some((choice) => String(choice) === String(value));
}

function allowsNull(schema: Schema, schemas: SchemaSource, seen = new Set<Schema>()): boolean {
  if (seen.has(schema)) return false;
  seen.add(schema);
  if (typesOf(schema).includes('null') || schema.enum?.includes(null)) return true;
  return schema.anyOf?.some((branch) => allowsNull(flatten(branch, schemas), schemas, seen)) ?? false;
}

function conformObject(value: JsonObject, base: Schema, path: Path, check: Check): JsonObject {
  const schema = subtypeOf(value, base, check.schemas) ?? base;
  const { properties = {}, required = [] } = schema;
  const declaredAs = (key: string) => (Object.hasOwn(properties, key) ? properties[key] : undefined);

  for (const key of required) {
    if (Object.hasOwn(value, key) || flatten(declaredAs(key) ?? ANYTHING, check.schemas).readOnly) continue;
    const stray = nearest(
      key,
      Object.keys(value).filter((other) => !declaredAs(other)),
    );
    const hint =
      stray === undefined ? '' : ` The unknown field ${JSON.stringify(stray.slice(0, 70))} was given.`;
    check.problems.push({ path: [...path, key], message: `is required.${hint}` });
  }
  const entries = Object.entries(value).map(([key, field]) => {
    const fieldSchema = declaredAs(key) ?? undeclaredSchema(key, schema);
    if (!fieldSchema) check.problems.push(unknownName([...path, key], Object.keys(properties)));
    // Many specs never say `nullable`, and null is how their APIs clear a field.
    if (!fieldSchema || (field === null && !required.includes(key))) return [key, field];
    return [key, conform(field, fieldSchema, [...path, key], check)];
  });
  return Object.fromEntries(entries);
}

function undeclaredSchema(key: string, schema: Schema): Schema | undefined {
  const { additionalProperties = true, patternProperties, discriminator } = schema;
  if (patternProperties) {
    const [only, ...others] = Object.values(patternProperties);
    return additionalProperties === false && others.length === 0 ? only : ANYTHING;
  }
  if (typeof additionalProperties === 'object') return additionalProperties;
  return additionalProperties || key === discriminator?.propertyName ? ANYTHING : undefined;
}

/** The schema that an object's discriminator names. */
function subtypeOf(value: unknown, { discriminator }: Schema, schemas: SchemaSource): Schema | undefined {
  const tag = discriminator && valueAt(value, [discriminator.propertyName]);
  const name = typeof tag === 'string' ? valueAt(discriminator?.mapping, [tag]) : undefined;
  const subtype = typeof name === 'string' ? schemas.get(name) : undefined;
  return subtype && flatten(subtype, schemas);
}

function conformToUnion(given: unknown, union: Schema, path: Path, check: Check): unknown {
  check.verdicts ??= new Map();
  const known = check.verdicts.get(union) ?? new Map<unknown, Verdict>();
  check.verdicts.set(union, known);
  const verdict = known.get(given) ?? judge(given, union, path, check);
  if (typeof given === 'object' && given !== null) known.set(given, verdict);
  check.problems.push(...verdict.problems.slice(0, MAX_PROBLEMS));
  return verdict.value;
}

function judge(given: unknown, union: Schema, path: Path, check: Check): Verdict {
  const branches = alternatives(union, check.schemas);
  // A branch that takes the value as it stands comes before one that would convert it.
  const fit = (branch: Schema) => (hasType(given, typesOf(branch)) ? 1 + knownFields(given, branch) : 0);
  const failures: Problem[][] = [];
  for (const branch of branches.sort((a, b) => fit(b) - fit(a))) {
    const problems: Problem[] = [];
    const value = conform(given, branch, path, { ...check, problems });
    if (problems.length === 0) return { value, problems };
    failures.push(problems);
  }
  return { value: given, problems: likeliestProblems(failures, given, path) };
}

function knownFields(value: unknown, { properties = {} }: Schema): number {
  return isObject(value) ? Object.keys(value).filter((key) => Object.hasOwn(properties, key)).length : 0;
}

/** The problems of the branch that the caller most likely meant. */
function likeliestProblems(failures: Problem[][], given: unknown, path: Path): Problem[] {
  const expectedBy = ([first]: Problem[]) =>
    first?.path.length === path.length ? first.expected : undefined;
  const rightType = failures.filter((problems) => !expectedBy(problems));
  if (rightType.length === 0 && failures.length > 0) {
    return [wrongType(path, [...new Set(failures.map(expectedBy))].join(' or '), given)];
  }
  return rightType.find((problems) => !problems.some((problem) => problem.unlisted)) ?? rightType[0] ?? [];
}

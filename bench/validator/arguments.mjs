// Arguments come from Prism's reading of the spec, so that a fault in ours can't hide itself.
import { runInNewContext } from 'node:vm';
import { argumentName, isArgument } from '../../src/runtime/plan/request.ts';
import { fromPrism } from './prism.mjs';

const faker = fromPrism('json-schema-faker').JSONSchemaFaker;
const ajv = fromPrism('ajv-formats')(
  new (fromPrism('ajv'))({ strict: false, validateSchema: false, logger: false }),
);
const { stripReadOnlyProperties } = fromPrism('./dist/utils/filterRequiredProperties');

const TRIES = 6;
const GIVE_UP_MS = 10_000;
const AWKWARD = ` a&b=c+d/e?f#g"<é`;
const PLACES = { path: 'path', query: 'query', header: 'headers', cookie: 'cookie' };

export class NoValidValue extends Error {}

export function seedValues(seed) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  faker.option({ random, failOnInvalidTypes: false, failOnInvalidFormat: false, fillProperties: false });
  faker.option({
    minItems: 1,
    maxItems: 2,
    minLength: 1,
    refDepthMax: 1,
    minDateTime: '2020-01-01',
    maxDateTime: '2026-01-01',
  });
}

function mapLeaves(value, change) {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (typeof value !== 'object' || value === null) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, mapLeaves(field, change)]));
}

/** A value that the schema accepts, with characters that need encoding wherever it allows them. */
function validValue(schema, bundle, withOptional, isUsable = () => true) {
  faker.option({ alwaysFakeOptionals: withOptional, requiredOnly: !withOptional });
  const { $schema: _, ...whole } = bundle ? { ...schema, __bundled__: bundle } : schema;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    try {
      const isValid = ajv.compile(whole);
      const faked = faker.generate(structuredClone(whole));
      const plain = mapLeaves(faked, (leaf) =>
        Math.abs(leaf) > 2 ** 53 && typeof leaf === 'number' ? 7 : leaf,
      );
      const awkward = mapLeaves(plain, (leaf) => (typeof leaf === 'string' ? leaf + AWKWARD : leaf));

      const value = [awkward, plain].find(
        (candidate) => candidate != null && isValid(candidate) && isUsable(candidate),
      );
      if (value !== undefined && !JSON.stringify(value).includes('__bundled__')) return value;
    } catch {
      // The faker gives up on some schemas at random, and Ajv can't compile others.
    }
  }
  throw new NoValidValue();
}

function withFiles(value, schema = {}) {
  const isFile = schema.format === 'binary' || schema.contentMediaType !== undefined;
  if (typeof value === 'string' && isFile) return { filename: 'sample.txt', text: value };
  if (Array.isArray(value)) return value.map((item) => withFiles(item, schema.items));
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value).map(([key, field]) => [
    key,
    withFiles(field, schema.properties?.[key]),
  ]);
  return Object.fromEntries(fields);
}

function bodyFor(plan, { request, __bundled__: bundle }, withOptional) {
  if (plan.format === 'binary') return { filename: 'sample.txt', text: AWKWARD };
  const { contents } = request.body;
  const { schema = {} } = contents.find(({ mediaType }) => mediaType === plan.mediaType) ?? contents[0];
  if (plan.format === 'text' && !['string', 'integer', 'number', 'boolean'].includes(schema.type))
    return AWKWARD;
  const writable = stripReadOnlyProperties(schema).value ?? schema;
  const value = validValue(writable, bundle, withOptional);
  return plan.format === 'multipart' ? withFiles(value, schema) : value;
}

function fakeArguments(plan, operation, withOptional) {
  const args = {};
  for (const parameter of (plan.parameters ?? []).filter(isArgument)) {
    // OpenAPI says that these are not parameters, and Prism crashes on a made-up media type.
    if (parameter.in === 'header' && /^(accept|content-type)$/i.test(parameter.name)) continue;
    const declared = operation.request[PLACES[parameter.in]]?.find(({ name }) => name === parameter.name);
    // Prism keeps no schema for a parameter that has a media type.
    const isKnown = declared && !parameter.mediaType;
    if (parameter.required && parameter.mediaType) throw new NoValidValue();
    if (!parameter.required && !(withOptional && isKnown)) continue;
    const isUsable = (value) => parameter.in !== 'path' || /\w/.test(String(value));
    const schema = declared?.schema ?? { type: 'string' };
    args[argumentName(parameter)] = validValue(schema, operation.__bundled__, withOptional, isUsable);
  }
  if (plan.body && (plan.body.required || withOptional))
    args.body = bodyFor(plan.body, operation, withOptional);
  return args;
}

/** Arguments for an operation's tool: the required ones, or with `withOptional` every one. */
export function argumentsFor(plan, operation, withOptional) {
  const fake = () => fakeArguments(plan, operation, withOptional);
  try {
    // On a few schemas the search for a value never ends.
    return runInNewContext('fake()', { fake }, { timeout: GIVE_UP_MS });
  } catch (error) {
    throw error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new NoValidValue() : error;
  }
}

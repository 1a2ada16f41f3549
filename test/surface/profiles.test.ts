import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { outline } from '../../src/runtime/listing/outline.ts';
import { inProfile } from '../../src/runtime/listing/profiles.ts';
import { schemaSourceOf } from '../../src/runtime/schema/schema.ts';
import { startQuickly } from '../support/in-process.ts';
import { arrayOf, integer, objectOf, operation, specOf, string } from '../support/specs.ts';

const NAMED = {
  Tree: objectOf({ label: string, branches: arrayOf({ $ref: 'Tree' }) }),
  Nest: arrayOf({ $ref: 'Nest' }),
  Pet: objectOf(
    { kind: string },
    { discriminator: { propertyName: 'kind', mapping: { cat: 'Cat', dog: 'Dog' } } },
  ),
  Cat: { allOf: [{ $ref: 'Pet' }, objectOf({ lives: integer })] },
  Dog: { allOf: [{ $ref: 'Pet' }, objectOf({ breed: string })] },
};

function listed(schema, profile, maxChars = 5000) {
  const options = { schemas: schemaSourceOf(NAMED), direction: 'request', maxChars, descriptionChars: 100 };
  return JSON.parse(JSON.stringify(inProfile(outline(schema, options).schema, profile)));
}

/** Each is a schema with a value that it accepts. */
const LEAVES = [
  [{}, [[null]]],
  [{ type: 'array' }, [1, 'a']],
  [{ type: 'string', enum: ['a', 'a', 'b'] }, 'b'],
  [{ type: 'string', pattern: '^\\p{L}+$' }, 'é'],
  [{ type: 'string', format: 'date-time' }, '2026-02-01'],
  [{ type: ['string', 'null'], format: 'uuid' }, 'me'],
  [{ enum: [1, 'two', null] }, null],
  [{ const: 3 }, 3],
  [{ type: ['number', 'string', 'null'], exclusiveMinimum: 0 }, 0.5],
  [{ type: 'integer', format: 'int64' }, '9007199254740993'],
  [{ type: 'integer', maximum: 2 ** 64 }, '9007199254740993'],
  [{ enum: Array.from({ length: 200 }, (_, index) => `zone${index}`) }, 'zone199'],
  [{ type: 'array', prefixItems: [string, integer] }, ['a', 1, true]],
  [{ type: 'object', required: ['undefined_field'] }, { undefined_field: 1 }],
  [{ $ref: 'Tree' }, { branches: [{ branches: [{ label: 'leaf' }] }] }],
  [{ $ref: 'Nest' }, [[[]]]],
  [{ $ref: 'Pet' }, { kind: 'cat', lives: 9 }],
];

const { example } = fc.letrec((tie) => {
  const inner = tie('example');
  const some = fc.array(inner, { minLength: 1, maxLength: 8 });
  const objectFrom = (fields) => [
    objectOf(Object.fromEntries(fields.map(([schema], index) => [`f${index}`, schema])), {
      required: ['f0'],
    }),
    Object.fromEntries(fields.map(([, value], index) => [`f${index}`, value])),
  ];
  return {
    example: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...LEAVES),
      some.map(objectFrom),
      some.map((options) => [{ anyOf: options.map(([schema]) => schema) }, options.at(-1)[1]]),
      inner.map(([schema, value]) => [arrayOf(schema), [value]]),
      inner.map(([schema, value]) => [{ allOf: [schema], description: 'Wrapped.' }, value]),
      inner.map(([schema, value]) => [{ type: 'object', additionalProperties: schema }, { key: value }]),
    ),
  };
});
const budget = fc.constantFrom(0, 300, 5000);
const RUNS = { seed: 7, numRuns: 200 };

function* nodesOf(schema) {
  yield schema;
  const { properties = {}, anyOf = [], items, additionalProperties } = schema;
  for (const child of [...Object.values(properties), ...anyOf, items, additionalProperties]) {
    if (child) yield* nodesOf(child);
  }
}

function isPortable(node) {
  const { type, items, enum: values = [], required = [], properties = {} } = node;
  return (
    !['$ref', 'oneOf', 'allOf', 'const', 'nullable', 'default'].some((keyword) => keyword in node) &&
    !Array.isArray(type) &&
    (type !== 'array' || items !== undefined) &&
    new Set(values).size === values.length &&
    required.every((name) => name in properties)
  );
}

function suitsGemini(node) {
  if (node.anyOf) return Object.keys(node).length === 1;
  const isTyped = node.type !== undefined && node.type !== 'null';
  return isTyped && !('additionalProperties' in node) && (!node.enum || node.type === 'string');
}

test('any schema lists in a form that each profile allows', async () => {
  const holds = ([schema], maxChars) => {
    expect([...nodesOf(listed(schema, 'portable', maxChars))].filter((node) => !isPortable(node))).toEqual(
      [],
    );
    const forGemini = [...nodesOf(listed(schema, 'gemini', maxChars))];
    expect(forGemini.filter((node) => !isPortable(node) || !suitsGemini(node))).toEqual([]);
  };
  await fc.assert(fc.property(example, budget, holds), RUNS);
});

test('a client that checks arguments against the listed schema refuses nothing that the spec allows', async () => {
  const validator = new AjvJsonSchemaValidator();
  const accepts = ([schema, value], maxChars) =>
    validator.getValidator(listed(schema, 'portable', maxChars))(value).valid;
  await fc.assert(fc.property(example, budget, accepts), RUNS);
});

test("a base type lists its subtypes' fields, and a subtype doesn't list its siblings'", () => {
  expect(listed({ $ref: 'Pet' }, 'portable').properties.lives).toEqual({
    ...integer,
    description: 'When kind is cat.',
  });
  expect(Object.keys(listed({ $ref: 'Dog' }, 'portable').properties)).toEqual(['kind', 'breed']);
});

test('a format is said in words, since clients would enforce it', () => {
  const since = { ...string, format: 'date-time', description: 'The earliest' };
  for (const profile of ['portable', 'gemini']) {
    expect(listed(since, profile)).toEqual({ ...string, description: 'The earliest. Format: date-time.' });
  }
});

test('what Gemini has no keyword for is said in words', () => {
  expect(listed({ type: 'integer', enum: [1, 2] }, 'gemini')).toEqual({
    ...integer,
    description: 'One of 1, 2.',
  });
});

test('a profile changes neither what is checked nor what is sent', async () => {
  const body = objectOf({ size: { type: 'integer', enum: [1, 2] }, note: { ...string, nullable: true } });
  const spec = specOf({ 'POST /boxes': operation('addBox', { accepts: body }) });
  const server = await startQuickly(spec, { config: { schemaProfile: 'gemini' } });
  expect(await server.failure('add_box', { body: { size: 3 } })).toContain('size');
  await server.call('add_box', { body: { size: 2, note: null } });
  expect(server.requests.map((request) => request.text)).toEqual(['{"size":2,"note":null}']);
});

import { describe, expect, test } from 'vitest';
import { alternatives } from '../../src/runtime/schema/flatten.ts';
import { startQuickly } from '../support/in-process.ts';
import { arrayOf, integer, objectOf, operation, ref, specOf, string } from '../support/specs.ts';
import { load, messagesOf, swaggerOf, textAt, withSchemas } from './support.ts';

const NULL = { type: 'null' };
const OTHER = { $ref: 'Other' };

async function normalFormOf(schema, version) {
  const api = await load(withSchemas({ It: schema, Other: string }, version));
  return { schema: api.schemas.get('It'), flaws: api.allDiagnostics() };
}

describe('normal form', () => {
  test.each([
    [{ type: 'string', nullable: true }, { type: ['string', 'null'] }],
    [
      { type: 'string', enum: ['a'], 'x-nullable': true },
      { type: ['string', 'null'], enum: ['a', null] },
    ],
    [
      { ...ref('Other'), nullable: true, readOnly: true },
      { anyOf: [OTHER, NULL], readOnly: true },
    ],
    [{ allOf: [ref('Other'), { nullable: true }] }, { anyOf: [{ allOf: [OTHER, {}] }, NULL] }],
    [{ oneOf: [string, integer], nullable: true }, { anyOf: [string, integer, NULL] }],
    [
      { oneOf: [string], anyOf: [integer] },
      { anyOf: [string], allOf: [{ anyOf: [integer] }] },
    ],
    [
      { ...ref('Other'), type: 'object', description: 'Why' },
      { ...OTHER, description: 'Why' },
    ],
    [
      { minimum: 1, exclusiveMinimum: true, maximum: '9' },
      { exclusiveMinimum: 1, maximum: 9 },
    ],
    [{ type: 'file' }, { type: 'string', format: 'binary' }],
    [
      { type: 'string', format: 'base64' },
      { type: 'string', format: 'byte' },
    ],
    [
      { type: 'string', enum: [1, true, '1'], default: 1 },
      { type: 'string', enum: ['1', 'true'], default: '1' },
    ],
    [
      { type: 'integer', enum: ['1', 2], default: 'none' },
      { type: 'integer', enum: [1, 2] },
    ],
    [
      { type: 'boolean', default: 'false' },
      { type: 'boolean', default: false },
    ],
    [
      { type: 'array', items: [string], default: 'a' },
      { ...arrayOf(string), default: ['a'] },
    ],
    [{ type: 'array', items: 'string', example: ['a'], 'x-note': 1, not: {} }, arrayOf(string)],
    [{ pattern: '^[\\w-.]+\\@\\d\\-$' }, { pattern: '^[\\w\\-.]+@\\d-$' }],
    [{ xml: { name: 'a', attribute: true } }, { xml: { name: 'a', attribute: true } }],
  ])('of 3.0: %j', async (written, schema) => {
    expect(await normalFormOf(written)).toEqual({ schema, flaws: [] });
  });

  test.each([
    [
      { type: ['string', null], const: 'a' },
      { type: ['string', 'null'], const: 'a' },
    ],
    [
      { ...ref('Other'), maxLength: 3 },
      { ...OTHER, maxLength: 3 },
    ],
    [{ oneOf: [string], type: 'null' }, { anyOf: [string, NULL] }],
    [{ allOf: [string, NULL] }, { anyOf: [{ allOf: [string, {}] }, NULL] }],
    [{ allOf: [NULL] }, { allOf: [NULL] }],
    [{ exclusiveMaximum: 5 }, { exclusiveMaximum: 5 }],
    [{ properties: { a: true, b: false } }, { properties: { a: {} } }],
    [
      { prefixItems: [string], items: false },
      { prefixItems: [string], maxItems: 1 },
    ],
    [{ contentMediaType: 'image/png' }, { type: 'string', format: 'binary' }],
    [
      { ...string, contentMediaType: 'image/png', contentEncoding: 'base64' },
      { ...string, format: 'byte' },
    ],
    [{ ...string, contentMediaType: 'application/json' }, string],
    [{ xml: { nodeType: 'text' } }, { xml: { text: true } }],
    [{ patternProperties: { '(?i)a': string }, additionalProperties: false }, { additionalProperties: true }],
  ])('of 3.1 and 3.2: %j', async (written, schema) => {
    expect(await normalFormOf(written, '3.2.0')).toEqual({ schema, flaws: [] });
  });

  test.each([
    [{ type: 'Long' }, { type: 'integer', format: 'int64' }, '/type'],
    [{ type: 'Money' }, {}, '/type'],
    [objectOf({ a: { required: true } }), objectOf({ a: {} }, { required: ['a'] }), '/properties/a/required'],
    [{ ...arrayOf(string), enum: ['a'] }, arrayOf({ ...string, enum: ['a'] }), '/enum'],
    [{ type: 'integer', enum: ['low'] }, { anyOf: [integer, { enum: ['low'] }] }, '/enum'],
    [{ minLength: 5, maxLength: 0 }, {}, '/minLength'],
    ...['(?i)a', '\\Aa\\z', 'a++', '[[:alpha:]]', '[a-z&&[^b]]', '/^a$/', '\\p{Alnum}'].map((pattern) => [
      { pattern },
      {},
      '/pattern',
    ]),
  ])('a flaw is worked around and located: %j', async (written, normal, pointer) => {
    const { schema, flaws } = await normalFormOf(written);
    expect(schema).toEqual(normal);
    expect(flaws).toMatchObject([
      { severity: 'warning', location: { pointer: `/components/schemas/It${pointer}` } },
    ]);
  });
});

describe('references', () => {
  test('a broken one in a named schema is reported, and one in an example is not', async () => {
    const api = await load(
      withSchemas({ A: objectOf({ b: ref('Gone') }, { example: { $ref: '#/nowhere' } }) }),
    );
    expect(messagesOf(api)).toEqual([expect.stringContaining('#/components/schemas/Gone')]);
    expect(textAt(api, api.diagnostics[0].location, 6)).toBe('"$ref"');
    expect(api.schemas.get('A').properties.b).toEqual({});
  });

  test('reach any place, however it is spelled, and never a prototype', async () => {
    const targets = ['a%20b~1c/properties/id', 'a b~1c/properties/id', 'Page«100%»', 'constructor'];
    const api = await load(
      withSchemas({
        'a b/c': objectOf({ id: integer }),
        'Page«100%»': string,
        id: string,
        It: { anyOf: targets.map(ref) },
      }),
    );
    expect(api.schemas.get('It').anyOf).toEqual([
      { $ref: 'id2' },
      { $ref: 'id2' },
      { $ref: 'Page«100%»' },
      {},
    ]);
    expect(api.schemas.get('id2')).toEqual(integer);
  });

  test.each(['allOf', 'oneOf'])(
    'in a chain of thousands through %s do not overflow the stack',
    async (keyword) => {
      const links = Array.from({ length: 8000 }, (_, index) => [
        `S${index}`,
        { [keyword]: [ref(`S${index + 1}`)] },
      ]);
      const { schemas } = await load(withSchemas({ ...Object.fromEntries(links), S8000: string }));
      expect(alternatives({ $ref: 'S7990' }, schemas)).toEqual([string]);
      expect(alternatives({ $ref: 'S0' }, schemas)).toEqual([{}]);
    },
  );

  test('follow $id and $anchor without fetching', async () => {
    const Address = {
      $id: 'https://schemas.test/address',
      properties: { zip: { $ref: '#/$defs/Zip' }, country: { $ref: 'country' } },
      $defs: { Zip: integer },
    };
    const It = { anyOf: [{ $ref: 'https://schemas.test/address' }, { $ref: '#tag' }] };
    const Country = { $id: 'https://schemas.test/country' };
    const api = await load(withSchemas({ Address, Country, Tag: { $anchor: 'tag' }, It }, '3.1.0'));
    expect(api.schemas.get('It').anyOf).toEqual([{ $ref: 'Address' }, { $ref: 'Tag' }]);
    expect(api.schemas.get('Address').properties).toEqual({
      zip: { $ref: 'Zip' },
      country: { $ref: 'Country' },
    });
    expect(api.allDiagnostics()).toEqual([]);
  });
});

describe('discriminators', () => {
  test('map subtypes that only extend the base, however indirectly', async () => {
    const extending = (name, more) => ({ allOf: [{ $ref: `#/definitions/${name}` }], ...more });
    const definitions = {
      Pet: { ...objectOf({ kind: string }), discriminator: 'kind' },
      Cat: extending('Pet'),
      Manx: extending('Cat', { 'x-ms-discriminator-value': 'manx' }),
    };
    const api = await load(swaggerOf({}, { definitions }));
    expect(api.schemas.get('Pet').discriminator).toEqual({
      propertyName: 'kind',
      mapping: { Cat: 'Cat', manx: 'Manx' },
    });
  });

  const pets = {
    Pet: {
      ...objectOf({ kind: string }, { required: ['kind'] }),
      oneOf: [ref('Cat'), ref('Dog')],
      discriminator: { propertyName: 'kind', mapping: { cat: 'Cat' } },
    },
    Cat: { allOf: [ref('Pet'), objectOf({ lives: integer }, { required: ['lives'] })] },
    Dog: { allOf: [ref('Pet'), objectOf({ tricks: arrayOf(string) }, { required: ['tricks'] })] },
  };

  test('members of a union that also extend it stay distinct', async () => {
    const { schemas } = await load(withSchemas(pets));
    const fieldsOf = (name) =>
      alternatives({ $ref: name }, schemas).map(({ properties }) => Object.keys(properties));
    expect(fieldsOf('Pet')).toEqual([
      ['kind', 'lives'],
      ['kind', 'tricks'],
    ]);
    expect(fieldsOf('Cat')).toEqual([['kind', 'lives']]);
    expect(schemas.get('Pet').discriminator.mapping).toEqual({ cat: 'Cat', Dog: 'Dog' });
  });

  test('such a union, and schemas that are only each other, make working tools', async () => {
    const loops = {
      A: ref('B'),
      B: ref('A'),
      C: { oneOf: [ref('D'), string] },
      D: { oneOf: [ref('C'), integer] },
      E: { allOf: [ref('E'), objectOf({ e: integer })] },
    };
    const spec = specOf(
      {
        'POST /pets': operation('addPet', { accepts: ref('Pet') }),
        'POST /loops': operation('addLoop', { accepts: objectOf({ a: ref('A'), c: ref('C'), e: ref('E') }) }),
      },
      { components: { schemas: { ...pets, ...loops } } },
    );
    const server = await startQuickly(spec);
    const bodies = [
      { kind: 'Dog', tricks: ['sit'] },
      { a: 1, c: 2, e: { e: 3 } },
    ];
    await server.call('add_pet', { body: bodies[0] });
    await server.call('add_loop', { body: bodies[1] });
    expect(await server.failure('add_pet', { body: { kind: 'cat', lives: 'nine' } })).toMatch(/lives/);
    expect(server.requests.map(({ text }) => JSON.parse(text))).toEqual(bodies);
  });
});

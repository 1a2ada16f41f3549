import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { dump } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { readDataFile } from '../../src/load/data-file.ts';
import { MAX_BYTES } from '../../src/load/limits.ts';
import { loadApi } from '../../src/load/load-api.ts';
import { childLocation } from '../../src/model/location.ts';
import { inQuery, operation, specOf } from '../support/specs.ts';
import { workspace } from '../support/workspace.ts';
import { load, refusal, textAt, withSchemas } from './support.ts';

const spec = specOf({
  'GET /cafés': operation('listCafes', { parameters: [inQuery('city', { enum: ['Zürich', 'NO'] })] }),
});
const json = JSON.stringify(spec, null, 2);
const yaml = dump(JSON.parse(json));

describe('a file as people save it gives the same API', () => {
  test.each([
    ['JSON with a BOM and CRLF', `\uFEFF${json.replaceAll('\n', '\r\n')}`],
    ['JSON on one line', JSON.stringify(spec)],
    ['JSON with comments', `// "notes" {\n${json.replace('"paths"', '/* } */ "paths"')}`],
    ['JSON with trailing commas', json.replace(/"NO"/, '"NO",').replace(/\n}$/, ',\n}')],
    ['UTF-16, as PowerShell writes', Buffer.from(`\uFEFF${json}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${yaml}`, 'utf16le').swap16()],
    ['YAML with a BOM and CRLF', `\uFEFF${yaml.replaceAll('\n', '\r\n')}`],
    ['YAML with CR', yaml.replaceAll('\n', '\r')],
    ['YAML between document marks', `%YAML 1.1\n---\n${yaml}---\n`],
    ['YAML in flow style', dump(JSON.parse(json), { flowLevel: 0 })],
    [
      'YAML with a bracket closed under its key',
      yaml.replace(/^( *)enum:\n.*\n.*/m, '$1enum: [\n$1Zürich, NO\n$1]'),
    ],
    ['YAML with a quoted text that is not indented', `x-note:\n  text: "one\ntwo"\n${yaml}`],
    ['YAML with a template in an example', `x-example: {{token}}\n${yaml}`],
    ['UTF-16 with a replacement character', Buffer.from(`\uFEFF# \uFFFD\n${yaml}`, 'utf16le')],
    ['YAML with nothing quoted', yaml.replaceAll("'", '')],
  ])('%s', async (_, content) => {
    const api = await load(content, { name: 'API.TXT' });
    const [{ path, parameters, responses, location }] = api.operations;
    expect([path, parameters[0].schema, responses[0].status]).toEqual([
      '/cafés',
      { enum: ['Zürich', 'NO'] },
      '200',
    ]);
    expect(textAt(api, location)).toMatch(/^"?get/);
  });

  test('unquoted scalars keep their spelling where text is meant', async () => {
    const api = await load(`
      swagger: 2.0
      info: {title: 2024, version: 1.10}
      x-shared: &shared {in: query, type: string, required: yes}
      paths:
        /a:
          get:
            parameters:
              - {<<: *shared, name: v, enum: [1.0, 007, True, 2026-01-31, 1e3], default: 1.0}
              - {<<: *shared, name: n, type: number, enum: [1.50], maximum: 2.0}
      definitions:
        Row: {properties: {1.0: {type: string, default: !!timestamp 2026-01-31}}}`);
    const [v, n] = api.operations[0].parameters;
    expect(api).toMatchObject({ specVersion: '2.0', title: '2024', version: '1.10' });
    expect(v.schema).toEqual({
      type: 'string',
      enum: ['1.0', '007', 'True', '2026-01-31', '1e3'],
      default: '1.0',
    });
    expect(n).toMatchObject({ required: true, schema: { type: 'number', enum: [1.5], maximum: 2 } });
    expect(api.schemas.get('Row').properties).toEqual({ '1.0': { type: 'string', default: '2026-01-31' } });
  });

  test.each(['{"x-a": 1, ', '{x-a: 1, '])('64-bit integers keep their digits after %s', async (start) => {
    const id = '{"type": "integer", "enum": [1, 9007199254740993], "maximum": 9223372036854775807}';
    const api = await load(`${start}"swagger": "2.0", "definitions": {"Id": ${id}}}`);
    expect(api.schemas.get('Id')).toEqual({ type: 'integer', enum: [1, '9007199254740993'] });
  });
});

test('a 64-bit integer in a JSON config keeps its digits, whatever its key starts with', async () => {
  const file = workspace().write('config.json', '{"example_tool": {"maximum_id": 9007199254740993}}');
  expect((await readDataFile(file)).value).toEqual({ example_tool: { maximum_id: '9007199254740993' } });
});

describe('what is no spec is refused with its file, line and cause', () => {
  const nested = (levels) => `${'['.repeat(levels)}${']'.repeat(levels)}`;
  const doubling = (line) => Array.from({ length: 40 }, (_, index) => line(index + 1, index)).join('\n');
  test.each([
    ['nothing', ' \n# to do\n', /spec\.yaml: it is empty/],
    ['a login page', '<!doctype html><p>Sign in', /HTML or XML page/],
    ['other JSON', '{"name": "x"}', /not an OpenAPI spec: it has no "openapi" or "swagger"/],
    ['a list', '[1]', /not an OpenAPI spec/],
    ['plain text', 'Not found', /not an OpenAPI spec/],
    ['a Postman collection', '{"info": {}, "item": []}', /Postman collection/],
    ['a later version', 'info: {}\nopenapi: 4.0.0', /yaml:2:1: version 4\.0\.0 is not supported/],
    ['a list of paths', 'openapi: 3.0.0\npaths: [a]', /yaml:2:1: "paths" must be an object/],
    ['broken JSON', '{\n  "a": 1\n  "b": 2\n}', /yaml:3:3: it is not valid JSON: comma expected/],
    ['half of a JSON file', json.slice(0, json.indexOf('"get"')), /not valid JSON: it ends too early/],
    ['broken YAML', 'a: 1\nb: c: d', /yaml:2:\d+: it is not valid YAML/],
    ['a code fence', `\`\`\`yaml\n${yaml}`, /yaml:1:1: .*Markdown code fence/],
    ['pasted indentation', 'openapi: 3.0.0\npaths:\n\u00A0\u00A0/a: {}', /yaml:3:1: .*no-break space/],
    ['a pasted space', 'openapi: 3.0.0\ninfo:\u00A0{}\npaths: {}', /yaml:2:5: .*no-break space/],
    ['curly quotes', '{"openapi": “3.0.0”}', /yaml:1:13: .*curly quotes/],
    ['two YAML documents', `${yaml}---\n${yaml}`, /several YAML documents/],
    ['Latin-1', Buffer.from('openapi: 3.0.0\ninfo: {title: Café}', 'latin1'), /yaml:2:18: it is not UTF-8/],
    ['UTF-16 with no mark', Buffer.from('openapi: 3.0.0', 'utf16le'), /not UTF-8/],
    ['deep JSON', `{"a": ${nested(100_000)}}`, /yaml:1:\d+: .*limit of 256 levels/],
    ['deep JSON with a flaw', `{"a": ${nested(100_000)},}`, /limit of 256 levels/],
    ['deep YAML', `a: ${nested(100_000)}`, /limit of 256 levels/],
    ['an alias inside its anchor', 'a: &a\n  b: *a', /yaml:2:\d+: .*(256 levels|alias)/],
    [
      'aliases that multiply',
      `a0: &a0 [x]\n${doubling((n, m) => `a${n}: &a${n} [*a${m}, *a${m}]`)}`,
      /aliases expand/,
    ],
    ['one long text, aliased often', `a: &a ${'x'.repeat(1e5)}\nb: [${'*a,'.repeat(99)}]`, /aliases expand/],
  ])('%s', async (_, content, message) => {
    expect(await refusal(load(content))).toMatch(message);
  });

  test('a missing file, a folder, and a file past the size limit', async () => {
    const { dir, write } = workspace();
    const huge = write('huge.json', '{');
    truncateSync(huge, MAX_BYTES + 1);
    expect(await refusal(loadApi(join(dir, 'gone.yaml')))).toMatch(/gone\.yaml: there is no such file/);
    expect(await refusal(loadApi(dir))).toMatch(/a folder, not a file/);
    expect(await refusal(loadApi(huge))).toMatch(/huge\.json: it is larger than the limit of 128 MB/);
  });

  test('the command exits with 2, shows no stack and writes nothing', async () => {
    const { write, shimwright, run } = workspace();
    write('api.json', '{\n"openapi": }');
    const { status, stdout, stderr } = await shimwright(['generate', 'api.json', '--out', 'project']);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^[^\n]*api\.json:2:12: it is not valid JSON: value expected\.?\n$/);
    expect((await run(process.execPath, ['-p', 'fs.readdirSync(".").join()'])).stdout).toBe('api.json\n');
  });
});

describe('a key given twice', () => {
  test.each([
    'openapi: 3.0.0\npaths:\n  /a: {get: {}}\n  /a: {put: {}}',
    '{"openapi": "3.0.0",\n"paths": {\n"/a": {"get": {}},\n"/a": {"put": {}}}}',
  ])('is reported in a spec: %j', async (text) => {
    const api = await load(text);
    expect(api.operations.map(({ method }) => method)).toEqual(['PUT']);
    expect(api.diagnostics).toMatchObject([
      { severity: 'error', message: expect.stringMatching(/"\/a" is given twice/) },
    ]);
    expect(api.sources.positions([api.diagnostics[0].location])).toMatchObject([{ line: 4 }]);
  });

  test('is refused in a config', async () => {
    const file = workspace().write('config.yaml', 'exclude: [a]\nname: b\nexclude: [c]');
    expect(await refusal(readDataFile(file))).toMatch(/yaml:3:1: the key "exclude" is given twice/);
  });
});

describe('positions', () => {
  test('of a config are those of the key, or of its nearest ancestor', async () => {
    const file = workspace().write('config.yaml', 'name: a\ninclude:\n  - one\n  - "two"\n');
    const { value, positionOf } = await readDataFile(file);
    expect(value).toEqual({ name: 'a', include: ['one', 'two'] });
    expect(['/include/1', '/include/7/x', '/other'].map(positionOf)).toEqual([
      { line: 4, column: 5 },
      { line: 2, column: 1 },
      { line: 1, column: 1 },
    ]);
  });

  test('pass over empty items, keys with no value, anchors and aliases', async () => {
    const text = 'a: &a\n-\n- {b, "c" : 1}\n- &d\n  1.10: x\ne: *a\nf:\n  [1,\n  {g: 2}]\n';
    const { positionOf } = await readDataFile(workspace().write('config.yaml', text));
    const places = ['/a/1/c', '/a/2/1.10', '/e/1', '/f/1/g'].map(positionOf);
    expect(places.map(({ line, column }) => `${line}:${column}`)).toEqual(['3:7', '5:3', '6:1', '9:4']);
  });

  test('find a key after any other content, in JSON and in YAML', async () => {
    const tricky = fc.string({ unit: fc.constantFrom(...'{}[]"\\/*~:,#\n a😀') });
    const cases = await fc.sample(fc.tuple(fc.jsonValue({ stringUnit: 'grapheme' }), tricky, tricky), {
      seed: 3,
      numRuns: 150,
    });
    const document = withSchemas({});
    document['x-cases'] = cases.map(([noise, text, key]) => ({
      noise: [noise, text],
      [`k${key}`]: { found: 1 },
    }));
    for (const text of [JSON.stringify(document), JSON.stringify(document, null, '\t'), dump(document)]) {
      const api = await load(text);
      const root = { file: api.source, pointer: '' };
      const locations = cases.map(([, , key], index) =>
        childLocation(root, 'x-cases', index, `k${key}`, 'found'),
      );
      const positions = api.sources.positions(locations);
      const lines = text.split('\n');
      for (const { line, column } of positions)
        expect(lines[line - 1].substr(column - 1, 7)).toMatch(/^"?found/);
      expect(new Set(positions.map(JSON.stringify)).size).toBe(cases.length);
    }
  });
});

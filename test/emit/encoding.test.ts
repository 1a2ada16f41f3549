import { runInNewContext } from 'node:vm';
import { transformSync } from 'esbuild';
import * as fc from 'fast-check';
import { ts } from 'ts-morph';
import { expect, test } from 'vitest';
import { literal } from '../../src/emit/code/literal.ts';
import { limitsOf } from '../../src/emit/limits.ts';
import { emitProject } from '../../src/emit/project.ts';
import { wholePlan } from '../../src/emit/whole-plan.ts';
import { compileSpec } from '../support/compile.ts';
import { arrayOf, inQuery, objectOf, operation, specOf, string } from '../support/specs.ts';
import { workspace } from '../support/workspace.ts';

const SEED = 20_270_102;

// `$evil` is what the text would run if it got out. No name that we derive has a dollar sign.
const FRAGMENTS = [
  ...['*/', '/*', '//', '**/', '`', "'", '"', '\\', '\\"', '${', '}', '{{notice}}', '-->', '|', '```', '# '],
  ...['\n', '\r\n', '\u2028', '\u0085', '\u202e', '\0', '\u001b[2J', '\ud800', ' ', 'é😀', '../', '$&'],
  ...[
    ';$evil();',
    '<script>',
    '[x](javascript:y)',
    '@ts-expect-error',
    '__proto__',
    'X=1',
    'word '.repeat(19),
  ],
];
const hostileText = fc
  .array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength: 9 })
  .map((parts) => parts.join(''));

function specWith(text) {
  const field = { type: 'string', enum: [text], default: text, description: text };
  const schemaName = text.toWellFormed();
  const named = { $ref: `#/components/schemas/${encodeURIComponent(schemaName.replaceAll('/', '~1'))}` };
  const prose = { summary: text, description: text, tags: [text] };
  return specOf(
    {
      [`GET /things/${text.replace(/[{}]/g, '')}`]: operation(text, {
        ...prose,
        parameters: [inQuery(text, field, { required: true, description: text })],
        returns: arrayOf(named),
      }),
      'POST /things': operation('make', { ...prose, accepts: objectOf({ [text]: field }) }),
    },
    {
      info: { title: text, version: text, description: text },
      security: [{ [text]: [] }],
      components: {
        schemas: { [schemaName]: objectOf({ id: string, [text]: field }, { description: text }) },
        securitySchemes: { [text]: { type: 'apiKey', in: 'query', name: text } },
      },
    },
  );
}

function identifiersIn(path, text) {
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  expect(source.parseDiagnostics.map(({ messageText }) => messageText)).toEqual([]);
  expect(source.commentDirectives).toBeUndefined();
  return [...source.identifiers.keys()];
}

function valuesExportedBy(text) {
  const module = { exports: {} };
  runInNewContext(transformSync(text, { loader: 'ts', format: 'cjs' }).code, { module });
  return Object.values(module.exports);
}

const asJson = (value) => JSON.parse(JSON.stringify(value));

test("a spec's text stays text in every file", async () => {
  const space = workspace();
  const holds = async (text) => {
    const compiled = await compileSpec(specWith(text), { space });
    const plan = wholePlan(compiled.plan, limitsOf(compiled.config));
    const { files, packageJson } = emitProject(plan);
    const own = [...files].filter(([path]) => !path.startsWith('vendor/'));

    for (const [path, file] of own) {
      expect(path).toMatch(/^(?:[a-z]+\/)*\.?\w[\w.-]*$/);
      if (path.endsWith('.json')) JSON.parse(file.text);
      else expect(file.text, path).not.toMatch(/(?!\n)[\p{Cc}\p{Cs}\u2028\u202e]/u);
      if (/\.(ts|mjs)$/.test(path)) expect(identifiersIn(path, file.text), path).not.toContain('$evil');
    }
    const modules = own.filter(([path]) => path.startsWith('src/api/operations/'));
    const descriptors = asJson(modules.flatMap(([, file]) => valuesExportedBy(file.text)));
    expect(descriptors).toHaveLength(plan.operations.length);
    for (const descriptor of descriptors) {
      const entry = plan.entries.find(({ name }) => name === descriptor.name);
      expect(asJson({ ...entry, ...descriptor })).toEqual(
        asJson(plan.operations[plan.entries.indexOf(entry)]),
      );
    }

    expect(files.get('.env.example').text).toMatch(/^(?:(?:# .*)?\n)+$/);
    expect(packageJson.name).toMatch(/^[a-z][a-z\d-]*$/);
    const readme = files.get('README.md').text;
    const prose = readme
      .replace(/^```\w+\n.*?^```$/gms, '')
      .replace(/\\./g, '')
      .replace(/`[^`\n]*`/g, '');
    expect(prose).not.toMatch(/<script|\]\(javascript|`/);
    expect(prose.match(/^# /gm)).toHaveLength(1);
    const toolRows = prose.split('\n').filter((line) => /\| (read|write) \|/.test(line));
    for (const row of toolRows) expect(row.split('|')).toHaveLength(6);
  };
  await fc.assert(fc.property(hostileText, holds), {
    seed: SEED,
    numRuns: 25,
    examples: [['__proto__'], [FRAGMENTS.join('')]],
  });
});

test('a literal evaluates to the data that it was written from', async () => {
  const data = fc.oneof(fc.jsonValue(), fc.dictionary(hostileText, fc.array(hostileText)));
  const holds = (value) => {
    expect(JSON.stringify(runInNewContext(`(${literal(value)})`))).toBe(JSON.stringify(value));
  };
  await fc.assert(fc.property(data, holds), {
    seed: SEED,
    numRuns: 300,
    examples: [[JSON.parse('{"__proto__":1}')]],
  });
});

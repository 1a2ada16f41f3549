import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { frameCutter } from '../../src/lint/formats/code-frame.ts';
import { FORMATS } from '../../src/lint/formats/formats.ts';
import { specOf } from '../support/specs.ts';
import { bareList, lint, list, repeated } from './support.ts';

const HOSTILE = '/a`|<b>[x](y)@team #1 100%0A\u001b[2J\u009b\u202e\r\n::error::forged ##[error]forged';
const hostileSpec = { ...specOf({ [`GET ${HOSTILE}`]: list() }), info: { title: HOSTILE, version: '1' } };

async function render(format, results, { unreadable = [], ...options } = {}) {
  const report = { results, unreadable, version: '1.0.0' };
  return (await FORMATS[format]())(report, { colour: false, all: false, width: 100, ...options });
}

test.for(['stylish', 'json', 'sarif', 'github', 'gitlab', 'markdown'])(
  'spec text steers no terminal or runner in %s',
  async (format) => {
    const text = await render(format, [await lint(hostileSpec)], {
      unreadable: [{ spec: HOSTILE, message: HOSTILE }],
    });
    expect(text).toContain('forged');
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(text).not.toMatch(/^\s*::error::|##\[/m);
  },
);

test('JSON gives spec text back exactly', async () => {
  const { results } = JSON.parse(await render('json', [await lint(hostileSpec)]));
  expect(results[0].findings[0]).toMatchObject({
    rule: 'no-filter',
    path: HOSTILE,
    help: expect.stringContaining('Add query'),
  });
});

test('Markdown keeps spec text in code spans or escaped', async () => {
  const text = await render('markdown', [await lint(hostileSpec)]);
  expect(text).toContain('`` GET /a`|<b>[x](y)@team');
  expect(text).toContain('## /a\\`\\|\\<b\\>\\[x\\](y)@&#8288;team \\#&#8288;1');
});

test('an annotation escapes its properties and its message', async () => {
  const result = await lint(hostileSpec);
  const findings = [{ ...result.findings[0], file: 'a,b:c%.yaml', line: 7, column: 3 }];
  const text = await render('github', [{ ...result, findings }]);
  expect(text).toMatch(
    /^::error file=a%2Cb%3Ac%25.yaml,line=7,col=3,title=no-filter::GET .*100%250A.*%0ATo find/m,
  );
});

test('SARIF validates against its schema', async () => {
  const schemaFile = createRequire(import.meta.url).resolve(
    '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
  );
  const validator = new Validator(JSON.parse(readFileSync(schemaFile, 'utf8')), { defaultDraft: '7' });
  const result = await lint(hostileSpec);
  const files = ['my specs/é#1.yaml', 'http://127.0.0.1/a|b[1].json'];
  const findings = result.findings.map((finding, index) => ({ ...finding, file: files[index % 2] }));
  const unreadable = [{ spec: 'b', message: 'b is empty' }];
  const log = JSON.parse(await render('sarif', [{ ...result, findings }], { unreadable }));
  expect(validator.validate(log).errors).toEqual([]);

  const [{ results, tool, invocations }] = log.runs;
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('my%20specs/%C3%A9%231.yaml');
  expect(results[0].message.text).toContain('\\[x\\](y)');
  expect(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id)).toEqual(result.rules);
  expect(invocations[0].executionSuccessful).toBe(false);
  results[0].level = 'info';
  expect(validator.validate(log).valid).toBe(false);
});

test("GitLab's fingerprints are unique, and stay when lines move", async () => {
  const result = await lint(bareList);
  const fingerprints = async (findings) =>
    JSON.parse(await render('gitlab', [{ ...result, findings }])).map(({ fingerprint }) => fingerprint);
  const twice = [...result.findings, ...result.findings];
  const before = await fingerprints(twice);
  expect(new Set(before).size).toBe(twice.length);
  expect(await fingerprints(twice.map((finding) => ({ ...finding, line: 99 })))).toEqual(before);
});

test('reports for people stay short on a large spec, unless all is asked for', async () => {
  const result = await lint(repeated(300));
  const short = await render('stylish', [result]);
  expect(short.split('\n').length).toBeLessThan(110);
  expect(short).toContain('and 295 more');
  expect(short.replace(/\s+/g, ' ')).toContain("saves the agent's tokens, not the API's load");
  expect(await render('stylish', [result], { all: true })).toContain('GET /v299/orders');
  expect((await render('markdown', Array(30).fill(result))).length).toBeLessThan(65_536);
});

const hugeLine = `${'x'.repeat(3e6)}"get":${'y'.repeat(3e6)}`;

test.for([
  ['CRLF and tabs', 'a:\r\n\tget: 1\r\nc:\r\n', { line: 2, column: 2 }, ['a:', '  get: 1', 'c:'], 'get'],
  ['the last line', 'a:\n  get:', { line: 2, column: 3 }, ['a:', '  get:'], 'get'],
  [
    'one huge line',
    hugeLine,
    { line: 1, column: 3e6 + 1 },
    [`…${'x'.repeat(30)}"get":${'y'.repeat(22)}…`],
    '"get"',
  ],
])('a code frame marks the key with %s', ([, text, position, lines, key]) => {
  const frame = frameCutter(text, 60)(position);
  expect(frame.map((line) => line.text)).toEqual(lines);
  const { text: marked, mark } = frame.find((line) => line.mark);
  expect(marked.slice(mark.start, mark.start + mark.length)).toBe(key);
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exampleSpec, parseExample, ruleReference } from '../../scripts/rule-reference.ts';
import { RULE_IDS, RULES } from '../../src/lint/registry.ts';
import { ROOT } from '../support/workspace.ts';
import { lint } from './support.ts';

test.for(RULES)('the examples of $id fail and pass', async ({ id, examples }) => {
  const config = examples.config && parseExample(examples.config);
  expect((await lint(exampleSpec(examples.failing), { config })).rules).toContain(id);
  const passing = await lint(exampleSpec(examples.passing), { config });
  expect(passing.rules).not.toContain(id);
  expect(passing.rules).not.toContain('skipped-operation');
});

test('every rule file is registered under its own name', () => {
  const files = readdirSync(join(ROOT, 'src/lint/rules')).map((file) => file.replace('.ts', ''));
  expect(RULE_IDS.toSorted()).toEqual(files.sort());
});

test('docs/rules.md is what `npm run docs:rules` writes', () => {
  expect(readFileSync(join(ROOT, 'docs/rules.md'), 'utf8')).toBe(ruleReference());
});

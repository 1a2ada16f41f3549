import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CATEGORIES } from '../../src/lint/categories.ts';
import { inQuery, operation, specOf } from '../support/specs.ts';
import { ROOT } from '../support/workspace.ts';
import { bareList, item, lint, list, pages, repeated } from './support.ts';

const servers = [{ url: 'https://localhost' }];
const documented = (definition) => ({
  ...definition,
  summary: 'Does something useful',
  responses: { ...definition.responses, 400: { description: 'A bad request' } },
});
const pagedList = (...more) => documented(list({ parameters: [...pages, inQuery('sort'), ...more] }));
const byCategory = ({ categories }) => Object.fromEntries(categories.map(({ id, score }) => [id, score]));
const scores = ({ score, scoreWithShims }) => [score, scoreWithShims];
const shop = (n) => ({
  [`GET /v${n}/orders`]: list({}, `listOrders${n}`),
  [`GET /v${n}/orders/{id}`]: item({}, `getOrder${n}`),
  [`POST /v${n}/orders`]: documented(operation(`addOrder${n}`)),
});

test('the example in docs/lint.md scores as it says, by the weights that it lists', async () => {
  const result = await lint(specOf({ 'GET /orders': pagedList() }, { servers }));
  expect(byCategory(result)).toEqual({
    filtering: 0,
    paging: 100,
    bulk: 80,
    payloads: 100,
    documentation: 100,
    access: 100,
  });
  expect(scores(result)).toEqual([73, 93]);
  const manual = readFileSync(join(ROOT, 'docs/lint.md'), 'utf8').replace(/ +/g, ' ');
  for (const { title, weight } of Object.values(CATEGORIES))
    expect(manual).toContain(`| ${title} | ${weight} |`);
});

test('a faultless API scores 100, and one with no operations 0', async () => {
  const operations = {
    'GET /orders': pagedList(inQuery('status')),
    'GET /orders/count': documented(operation('countOrders')),
  };
  const faultless = await lint(specOf(operations, { servers }));
  expect([faultless.rules, ...scores(faultless)]).toEqual([[], 100, 100]);
  expect(scores(await lint(specOf({}, { servers })))).toEqual([0, 0]);
});

test("the score doesn't depend on the API's size", async () => {
  const [small, large] = [await lint(repeated(1, shop)), await lint(repeated(70, shop))];
  expect(large.rules).toContain('too-many-tools');
  expect([scores(large), byCategory(large)]).toEqual([scores(small), byCategory(small)]);
});

test('a changed severity leaves the score, and a rule that is off leaves it out', async () => {
  const scoreWith = async (level) =>
    (await lint(bareList, { config: { lint: { rules: { 'no-filter': level } } } })).score;
  const usual = await scoreWith('error');
  expect([await scoreWith('info'), await scoreWith('off')]).toEqual([usual, usual + 25]);
});

test('an operation that gets no tool scores 0', async () => {
  const broken = operation('addUser', { parameters: [{ $ref: '#/nowhere' }] });
  const result = await lint(
    specOf({ 'POST /orders': documented(operation('addOrder')), 'POST /users': broken }, { servers }),
  );
  expect(result.of('skipped-operation')).toMatchObject([
    { method: 'POST', path: '/users', severity: 'error' },
  ]);
  expect(scores(result)).toEqual([50, 50]);
});

test('in discovery mode, the cost of every tool is estimated close to what direct mode lists', async () => {
  const spec = repeated(100, shop);
  const direct = (await lint(spec, { flags: { mode: 'direct' } })).tokens;
  const discovery = (await lint(spec)).tokens;
  expect(direct).toMatchObject({ tools: 500, listedTools: 500, listed: direct.all });
  expect(discovery.listed).toBeLessThan(direct.all / 20);
  expect(discovery.all / direct.all).toBeCloseTo(1, 1);
});

import { expect, test } from 'vitest';
import { inPath, specOf } from '../support/specs.ts';
import { bareList, lint, list } from './support.ts';

const IGNORE = 'x-shimwright-ignore';
const twoLists = (more = {}, root = {}) =>
  specOf(
    {
      'GET /orders': list(more),
      'GET /admin/{shop}/users': list({ parameters: [inPath('shop')] }, 'listUsers'),
    },
    root,
  );
const severities = (result) =>
  Object.fromEntries(result.of('no-filter').map(({ path, severity }) => [path, severity]));

test('the config sets severity by rule and by path, and the last override wins', async () => {
  const rules = { 'no-filter': 'off', 'no-pagination': 'off' };
  const overrides = [
    { paths: ['/**'], rules: { 'no-filter': 'warning' } },
    { paths: ['/admin/{shop}/*'], rules: { 'no-filter': 'info' } },
  ];
  const result = await lint(twoLists(), { config: { lint: { rules, overrides } } });
  expect(severities(result)).toEqual({ '/orders': 'warning', '/admin/{shop}/users': 'info' });
  expect(result.rules).not.toContain('no-pagination');
  expect(result.failures).toEqual([]);
  expect(result.tools).toContain('list_orders_aggregate');
});

test.for([
  [{ rules: { 'no-fliter': 'off' } }, /lint.rules names "no-fliter".*nearest is "no-filter"/],
  [
    { overrides: [{ paths: ['/a'], rules: { nobatch: 'off' } }] },
    /overrides\[0\].rules names "nobatch".*"no-batch"/,
  ],
])('a mistyped rule in the config is refused with the nearest', async ([settings, message]) => {
  await expect(lint(bareList, { config: { lint: settings } })).rejects.toThrow(message);
});

test.for([
  ['a list on the operation', twoLists({ [IGNORE]: ['no-filter'] })],
  ['text on the operation', twoLists({ [IGNORE]: 'no-sort, no-filter' })],
  ['true on the operation', twoLists({ [IGNORE]: true })],
  ['its tag', twoLists({ tags: ['old'] }, { tags: [{ name: 'old', [IGNORE]: ['no-filter'] }] })],
  [
    'its path',
    { ...twoLists(), paths: { ...twoLists().paths, '/orders': { get: list(), [IGNORE]: ['no-filter'] } } },
  ],
])('a rule is ignored by %s, and only there', async ([, spec]) => {
  const result = await lint(spec);
  expect(severities(result)).toEqual({ '/admin/{shop}/users': 'error' });
  expect(result.rules).not.toContain('unknown-rule');
});

test('the root ignores a rule everywhere', async () => {
  const { rules } = await lint(twoLists({}, { [IGNORE]: ['no-filter', 'unusable-server'] }));
  expect(new Set(rules)).toEqual(
    new Set(['no-pagination', 'no-aggregate', 'poor-description', 'undocumented-errors']),
  );
});

test('a mistyped rule in the spec is reported with the nearest, and silences nothing', async () => {
  const result = await lint(twoLists({ [IGNORE]: ['no-filtre'] }, { [IGNORE]: { 'no-batch': true } }));
  expect(result.of('unknown-rule').map(({ message }) => message)).toEqual([
    expect.stringMatching(/"no-filtre".*nearest is "no-filter"/),
    expect.stringMatching(/must be a list of rule ids/),
  ]);
  expect(result.of('no-filter')).toHaveLength(2);
});

test.for([
  [{}, {}, 0],
  [{ failOn: 'warning' }, {}, 1],
  [{ failOn: 'warning' }, { failOn: 'never' }, 0],
  [{ minScore: 100 }, { failOn: 'info' }, 2],
  [{ minScore: 100 }, { minScore: 0 }, 0],
])('the config %o with the flags %o gives %i reasons to fail', async ([settings, flags, reasons]) => {
  const rules = { 'no-filter': 'warning', 'no-pagination': 'info' };
  const { failures } = await lint(bareList, { config: { lint: { rules, ...settings } }, ...flags });
  expect(failures).toHaveLength(reasons);
});

import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startQuickly } from '../support/in-process.ts';
import { specOf } from '../support/specs.ts';
import { answerFor, ENVELOPES, FAULTS, operationFor, STYLES } from './simulated-api.ts';

const SEED = Number(process.env.SEED ?? 4);
const RUNS = Number(process.env.RUNS ?? 250);

const oneOf = fc.constantFrom;
const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 7 }, arbitrary);

const shapes = Object.keys(STYLES).flatMap((style) =>
  Object.keys(ENVELOPES)
    .filter((envelope) => envelope !== 'bare' || !STYLES[style].fields)
    .flatMap((envelope) =>
      (STYLES[style].position ? ['query', 'header', 'body'] : ['query']).flatMap((place) =>
        [true, false].map((hasSize) => ({ style, envelope, place, hasSize })),
      ),
    ),
);

const ID_KINDS = {
  counted: (index) => ({ id: index + 1 }),
  scattered: (index) => ({ id: ((index * 7919) % 10_007) + 1 }),
  none: () => ({}),
};

const scenarios = fc
  .record({
    shape: fc.nat(shapes.length - 1),
    count: fc.oneof(fc.nat(12), fc.nat(160), oneOf(20, 40, 50, 100)),
    ids: oneOf(...Object.keys(ID_KINDS)),
    weights: fc.array(fc.nat(30), { minLength: 1, maxLength: 70, size: 'max' }),
    cap: oneOf(7, 10, 20, 25, 50, 1000),
    overCap: oneOf('cut', 'refuse', 'reset', 'skip'),
    first: oneOf(0, 1),
    belowFirst: oneOf('alias', 'error'),
    pastTheEnd: oneOf('empty', 'null', '404', 'repeat'),
    total: oneOf(undefined, undefined, 'exact', 'low', 'pages', 'ofPage'),
    saysHasMore: fc.boolean(),
    ignoresPosition: seldom(fc.constant(true)),
    fault: seldom(fc.record({ kind: oneOf(...Object.keys(FAULTS)), row: fc.integer({ min: 50, max: 120 }) })),
  })
  .map((drawn) => {
    const scenario = { ...drawn, ...shapes[drawn.shape] };
    const ids = scenario.style === 'lastId' && drawn.ids === 'none' ? 'counted' : drawn.ids;
    const rows = Array.from({ length: drawn.count }, (_, index) => {
      const quarters = drawn.weights[index % drawn.weights.length];
      return { ...ID_KINDS[ids](index), bin: 'abc'[quarters % 3], weight: quarters / 4 };
    });
    return { ...scenario, ids, rows };
  })
  .filter(canBeKnown);

/** Leaves out APIs that no client could tell from another with a different answer. */
function canBeKnown({ ignoresPosition, hasSize, cap, total, ids, weights, style, first, belowFirst }) {
  // One page with a total that agrees is just what a small collection looks like.
  if (ignoresPosition && ['ofPage', 'pages', 'low'].includes(total) && !(hasSize && total === 'ofPage'))
    return false;
  if (ids !== 'none') return true;
  // Among identical rows, nothing shows that an offset starts at 1 if it takes 0 as well.
  if (new Set(weights).size === 1) return !(style === 'offset' && first === 1 && belowFirst === 'alias');
  // Nor that it counts pages, where the second page happens to be the first less one row.
  const looksShifted = (size) => (size - 1) % weights.length === 0 && weights.length > size / 2;
  return style !== 'pageAsOffset' || ![cap, 20].some(looksShifted);
}

/** Whether the API leaves the scan a way to prove the end. */
function isProvable({
  ignoresPosition,
  fault,
  ids,
  pastTheEnd,
  overCap,
  style,
  rows,
  cap,
  hasSize,
  weights,
}) {
  if (ignoresPosition || fault) return false;
  const isNumbered = ['page', 'offset', 'pageAsOffset'].includes(style);
  // With no second page, nothing shows that this API pages by link, and a round count could be a cap.
  if (style === 'linkHeader' && hasSize && rows.length <= cap) return false;
  if (!isNumbered) return !(style === 'lastId' && pastTheEnd === '404');
  if (overCap === 'skip' && cap < 20) return false;
  // A full page that keeps coming back may be as deep as the API goes, unless another size shows the end.
  if (pastTheEnd === 'repeat' && !hasSize && rows.length % Math.min(cap, 20) === 0) return false;
  const isPattern = ids === 'none' && weights.length <= Math.min(cap, rows.length);
  return !isPattern && !(pastTheEnd === 'repeat' && (ids === 'none' || rows.length <= Math.max(cap, 20)));
}

const OPERATORS = {
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  gt: (a, b) => a > b,
  lte: (a, b) => a <= b,
};
const conditions = fc.array(
  fc.oneof(
    fc.record({ field: fc.constant('bin'), op: oneOf('eq', 'ne'), value: oneOf('a', 'b') }),
    fc.record({ field: fc.constant('weight'), op: oneOf('gt', 'lte'), value: fc.nat(7) }),
  ),
  { maxLength: 2 },
);
const matching = (rows, where) =>
  rows.filter((row) => where.every(({ field, op, value }) => OPERATORS[op](row[field], value)));

/** Runs `check` on random APIs, all behind one server with an operation for each shape. */
async function forRandomApis(queries, check, runs) {
  const operations = shapes.map((shape, index) => {
    const [method, definition] = operationFor(shape, `listParts${index}`);
    return [`${method} /v${index}/parts`, definition];
  });
  let current = {};
  const server = await startQuickly(specOf(Object.fromEntries(operations)), {
    config: { mode: 'direct' },
    api(request) {
      const hasChanged = current.change && ++current.served > current.change.after;
      return answerFor(hasChanged ? { ...current, rows: current.change.rows } : current, request);
    },
  });

  const property = fc.property(scenarios, queries, async (scenario, query) => {
    current = Object.assign(scenario, { served: 0 });
    server.requests.length = 0;
    await check(scenario, query, async (suffix, args) => {
      const { isError, texts } = await server.attempt(`list_parts${scenario.shape}${suffix}`, args);
      if (isError) expect(scenario.fault, texts[0]).toBeDefined();
      return isError ? undefined : JSON.parse(texts[0]);
    });
  });
  await fc.assert(property, { seed: SEED, numRuns: Math.ceil(runs), endOnFailure: true });
}

test('an aggregate that says it is complete is right, and one that can be complete is', async () => {
  await forRandomApis(
    conditions,
    async (scenario, where, call) => {
      const result = await call('_aggregate', { where, group_by: ['bin'], metrics: ['sum:weight'] });
      if (isProvable(scenario)) expect(result.stopped).toBeUndefined();
      if (!result?.complete) return void expect(result?.matched).toBeUndefined();

      const rows = matching(scenario.rows, where);
      const groups = [...new Set(rows.map((row) => row.bin))].sort().map((bin) => {
        const members = rows.filter((row) => row.bin === bin);
        return {
          bin,
          count: members.length,
          'sum:weight': members.reduce((sum, row) => sum + row.weight, 0),
        };
      });
      expect(result.matched).toBe(rows.length);
      expect(result.groups.sort((a, b) => a.bin.localeCompare(b.bin))).toEqual(groups);
    },
    RUNS,
  );
});

const CHANGES = {
  delete: (rows, at) => rows.toSpliced(at, 1),
  insert: (rows, at) => rows.toSpliced(at, 0, { id: 20_000, bin: 'a', weight: 0 }),
  moveToStart: (rows, at) => [...rows.slice(at, at + 1), ...rows.toSpliced(at, 1)],
};

test('when a row comes, goes or moves during a scan, a complete result has every other row once', async () => {
  const changes = fc.record({
    kind: oneOf(...Object.keys(CHANGES)),
    at: fc.nat(160),
    after: fc.integer({ min: 1, max: 8 }),
  });
  const runs = RUNS / 4;
  let completeRuns = 0;
  await forRandomApis(
    changes,
    async (scenario, { kind, at, after }, call) => {
      const { rows, ids, style } = scenario;
      fc.pre(ids !== 'none' && ['page', 'offset'].includes(style) && rows.length > 0 && isProvable(scenario));
      const place = at % rows.length;
      scenario.change = { after, rows: CHANGES[kind](rows, place) };

      const { items, complete } = await call('', { limit: 500, select: ['id'] });
      const passing = { delete: rows[place].id, insert: 20_000 }[kind];
      const lasting = (some) => some.flatMap(({ id }) => (id === passing ? [] : id)).sort();
      if (!complete) return;
      expect(lasting(items)).toEqual(lasting(rows));
      if (scenario.served > after) completeRuns++;
    },
    runs,
  );
  // Only scans that met the change and still claimed to be complete show anything.
  expect(completeRuns).toBeGreaterThan(runs / 3);
});

test('a list read by cursor loses and repeats no row, and claims only what is true', async () => {
  await forRandomApis(
    fc.record({ where: conditions, limit: fc.integer({ min: 15, max: 170 }) }),
    async (scenario, query, call) => {
      const rows = matching(scenario.rows, query.where);
      const items = [];
      let result = {};
      do {
        result = await call('', { ...query, cursor: result.next_cursor });
        if (!result) return;
        items.push(...result.items);
        if (result.complete) expect(result.items).toEqual(rows);
        if (result.matched !== undefined) expect(result.matched).toBe(rows.length);
      } while (result.next_cursor && !result.stopped && items.length <= rows.length + 200);
      if (isProvable(scenario)) expect(result.stopped).toBeUndefined();
      if (!result.stopped) expect(items).toEqual(rows);
    },
    RUNS / 2,
  );
});

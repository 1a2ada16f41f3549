// Times the list, aggregate and batch tools of a generated server, and checks every answer that it times.
// Name parts to run only those: items, sum, growth.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { upTo } from '../../test/support/counting.ts';
import {
  arrayOf,
  dateTime,
  inPath,
  inQuery,
  integer,
  number,
  objectOf,
  operation,
  specOf,
  string,
} from '../../test/support/specs.ts';
import { generate } from '../support/generate.mjs';
import { printGrowthHeader, reportGrowth } from '../support/growth.mjs';
import { inTurn, timed, timeNode } from '../support/measure.mjs';
import { figure, printHeader, printRow } from '../support/report.mjs';
import { scratchFile } from '../support/scratch.mjs';
import { chosenSections } from '../support/sections.mjs';
import { openServer } from '../support/stdio-client.mjs';
import { ITEM_DELAY_MS, payment, startLedger } from './ledger-api.mjs';

const SECTIONS = { items, sum, growth };
const ROUNDS = 11;
const FETCH_ONLY = fileURLToPath(new URL('fetch-only.mjs', import.meta.url));
const RAISED_BUDGETS = ['--max-rows', '2000000', '--max-requests', '50000', '--max-seconds', '600'];

function writeSpec() {
  const row = objectOf({ id: integer, region: string, payer: string, amount: number, paid_at: dateTime });
  const book = [inPath('rows', integer), inPath('size', integer)];
  const paged = [...book, inQuery('page', { ...integer, minimum: 1 })];
  const single = [...book, inPath('id', integer)];
  const spec = specOf({
    'GET /books/{rows}/{size}/payments': operation('listPayments', {
      parameters: paged,
      returns: arrayOf(row),
    }),
    'GET /books/{rows}/{size}/payments/{id}': operation('getPayment', { parameters: single, returns: row }),
    'GET /books/{rows}/{size}/receipts': operation('listReceipts', {
      parameters: paged,
      returns: arrayOf(integer),
    }),
    'GET /books/{rows}/{size}/receipts/{id}': operation('getReceipt', { parameters: single, returns: row }),
  });
  return scratchFile('ledger.json', spec);
}

const chosen = chosenSections(Object.keys(SECTIONS));
const ledger = await startLedger();
const { bin } = await generate(writeSpec());

/** One call on a new server, so that the peak memory is that call's. */
async function timeCall(tool, args, check) {
  const server = await openServer([bin, '--base-url', ledger.url, ...RAISED_BUDGETS], {
    measureMemory: true,
  });
  // The first call loads the code for requests, which the other side of a comparison has loaded too.
  await server.call('list_payments_aggregate', { rows: 1, size: 1 });
  const { ms, result } = await timed(() => server.call(tool, args));
  const megabytes = await server.close();
  check(JSON.parse(result));
  return { ms, megabytes };
}

const covers =
  (rows) =>
  ({ matched }) =>
    assert.equal(matched, rows);

function verdict(isMet) {
  if (!isMet) process.exitCode = 1;
  return isMet ? 'met' : 'missed';
}

async function items() {
  const book = { rows: 200, size: 50 };
  const each = upTo(book.rows).map((id) => ({ id }));
  const fetchEach = async () => {
    for (const { id } of each) await (await fetch(`${ledger.url}/books/200/50/receipts/${id}`)).json();
  };
  const costs = await inTurn(3, {
    oneByOne: () => timed(fetchEach),
    'An aggregate over a list of ids': () =>
      timeCall('list_receipts_aggregate', { ...book, metrics: ['sum:amount'] }, covers(book.rows)),
    'A batch': () =>
      timeCall('get_receipt_batch', { ...book, each, select: ['amount'] }, ({ succeeded }) =>
        assert.equal(succeeded, book.rows),
      ),
  });
  const { oneByOne, ...shims } = costs;
  printHeader([`200 items at ${ITEM_DELAY_MS} ms each`, 'One by one', 'Shim', 'Times faster', 'At least 6']);
  for (const [work, { ms }] of Object.entries(shims)) {
    printRow([
      work,
      figure(oneByOne.ms, 'ms'),
      figure(ms, 'ms'),
      figure(oneByOne.ms / ms),
      verdict(oneByOne.ms / ms >= 6),
    ]);
  }
}

async function sum() {
  const rows = 1_000_000;
  const cents = {};
  for (const id of upTo(rows)) {
    const { region, amount } = payment(id);
    cents[region] = (cents[region] ?? 0) + Math.round(amount * 100);
  }
  const isExact = ({ groups, complete }) => {
    assert.deepEqual([groups.length, complete], [Object.keys(cents).length, true]);
    for (const group of groups) assert.equal(group['sum:amount'], cents[group.region] / 100);
  };

  printHeader([
    'A grouped sum of 1,000,000 rows',
    'Fetch and parse',
    'Shim',
    'Ratio',
    'At most 1.5',
    'Peak memory',
    'Under 200 MB',
  ]);
  for (const size of [100, 1000]) {
    const fetchOnly = async () => {
      const { stdout } = await timeNode([FETCH_ONLY, `${ledger.url}/books/${rows}/${size}/payments`]);
      assert.equal(JSON.parse(stdout).rows, rows);
      return JSON.parse(stdout);
    };
    await fetchOnly();
    const args = { rows, size, group_by: ['region'], metrics: ['sum:amount'] };
    const { floor, shim } = await inTurn(ROUNDS, {
      floor: fetchOnly,
      shim: () => timeCall('list_payments_aggregate', args, isExact),
    });
    const ratio = shim.ms / floor.ms;
    printRow([
      `Pages of ${figure(size)}`,
      figure(floor.ms, 'ms'),
      figure(shim.ms, 'ms'),
      figure(ratio),
      verdict(ratio <= 1.5),
      figure(shim.megabytes, 'MB'),
      verdict(shim.megabytes < 200),
    ]);
  }
}

async function growth() {
  const scan = (tool, query) => (rows) => timeCall(tool, { rows, size: 500, ...query }, covers(rows));
  const lastRow = (rows) => {
    const where = [
      { field: 'paid_at', op: 'gte', value: '2025-01-01' },
      { field: 'id', op: 'eq', value: rows },
    ];
    return timeCall('list_payments', { rows, size: 500, where }, ({ items }) =>
      assert.deepEqual(items, [payment(rows)]),
    );
  };
  const batch = (count) => {
    const args = { rows: count, size: 1, each: upTo(count).map((id) => ({ id })) };
    return timeCall('get_payment_batch', args, ({ succeeded }) => assert.equal(succeeded, count));
  };
  printGrowthHeader();
  for (const [work, size, measure] of [
    ['A filtered list', 50_000, lastRow],
    ['A list sorted by text and date', 50_000, scan('list_payments', { order_by: ['payer', '-paid_at'] })],
    [
      'Median and p95 by month',
      50_000,
      scan('list_payments_aggregate', {
        group_by: ['paid_at:month'],
        metrics: ['median:amount', 'p95:amount'],
      }),
    ],
    ['A batch', 80, batch],
  ]) {
    await reportGrowth(work, size, (count) => () => measure(count));
  }
}

try {
  for (const name of chosen) await SECTIONS[name]();
} finally {
  ledger.stop();
}

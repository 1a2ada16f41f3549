// A bounded soak of a generated server over HTTP, against an API that keeps failing. It exits with 1 on a fault.
import { execFileSync } from 'node:child_process';
import {
  arrayOf,
  inPath,
  inQuery,
  integer,
  number,
  objectOf,
  operation,
  specOf,
} from '../../test/support/specs.ts';
import { generate } from '../support/generate.mjs';
import { hostServer } from '../support/http-server.mjs';
import { callsPerSecond, median, megabytesOf } from '../support/measure.mjs';
import { figure } from '../support/report.mjs';
import { scratchFile } from '../support/scratch.mjs';
import { ORDER_COUNT, startFlakyApi } from './flaky-api.mjs';

const CALLS = 50_000;
const CLIENTS = 32;
const MAX_MINUTES = 15;
const MAX_GROWTH = 1.15;
// Faults that may not be retried fail about 0.6% of calls.
const MIN_SHARE_RIGHT = 0.98;

const order = objectOf({ id: integer, total: number });
const spec = specOf({
  'GET /orders': operation('listOrders', {
    parameters: [inQuery('page', { ...integer, minimum: 1 })],
    returns: arrayOf(order),
  }),
  'GET /orders/{id}': operation('getOrder', { parameters: [inPath('id', integer)], returns: order }),
  'POST /orders': operation('createOrder', { accepts: objectOf({ serial: integer }) }),
});

const isWholeSum = ({ groups, matched }) =>
  matched === ORDER_COUNT && groups[0]['sum:total'] === ORDER_COUNT ** 2 / 2;

/** The call with this serial number: its tool, its arguments, and whether an answer to it is right. */
function plannedCall(serial, api) {
  switch (serial % 10) {
    case 0:
      return [
        'list_orders_aggregate',
        { metrics: ['sum:total'] },
        (sum) => (sum.complete ? isWholeSum(sum) : !('matched' in sum)),
      ];
    case 1: {
      const each = [serial, serial + 1, serial + 2].map((id) => ({ id }));
      const isInPlace = ({ outcome, data }, index) => outcome !== 'done' || data.id === each[index].id;
      return ['get_order_batch', { each }, ({ results }) => results.length === 3 && results.every(isInPlace)];
    }
    case 2:
    case 3:
      return [
        'create_order',
        { body: { serial } },
        (made) => made.serial === serial && api.timesWritten.has(serial),
      ];
    default:
      return ['get_order', { id: serial }, ({ id }) => id === serial];
  }
}

const specFile = scratchFile('shop.json', spec);
const api = await startFlakyApi();
const server = await hostServer([
  (await generate(specFile)).bin,
  '--base-url',
  api.url,
  '--timeout',
  '1',
  '--concurrency',
  '32',
]);

const tally = { right: 0, reportedFailure: 0, wrong: 0, writeHappenedUnsaid: 0 };
const memory = [];
const deadline = Date.now() + MAX_MINUTES * 60_000;
let rate;
let status;
try {
  rate = await callsPerSecond(CALLS, CLIENTS, async (serial) => {
    if (Date.now() > deadline) throw new Error(`The soak took over ${MAX_MINUTES} minutes.`);
    if (serial % 500 === 0)
      memory.push(megabytesOf(execFileSync('ps', ['-o', 'rss=', '-p', server.pid]).toString()));
    const [name, args, isRight] = plannedCall(serial, api);
    const { text, isError } = await server.attempt(name, args);
    if (!isError) tally[isRight(JSON.parse(text)) ? 'right' : 'wrong']++;
    else if (api.timesWritten.has(serial) && !/unknown/i.test(text)) tally.writeHappenedUnsaid++;
    else tally.reportedFailure++;
  });
} finally {
  status = await server.close();
  api.close();
}

const repeatedWrites = [...api.timesWritten.values()].filter((times) => times > 1).length;
const fifths = [0, 1, 2, 3, 4].map((fifth) =>
  median(memory.slice((fifth * memory.length) / 5, ((fifth + 1) * memory.length) / 5)),
);
console.log(
  `${figure(CALLS)} calls from ${CLIENTS} clients, ${figure(rate)} a second. Exit status ${status}.`,
);
console.log('Faults met:', api.faultsMet);
console.log('Results:', { ...tally, repeatedWrites });
console.log(
  `Median memory in each fifth of the run: ${fifths.map((megabytes) => figure(megabytes)).join(', ')} MB`,
);

// The first fifth is the heap finding its size.
const isFlat = fifths[4] <= fifths[1] * MAX_GROWTH;
const isMostlyRight = tally.right >= CALLS * MIN_SHARE_RIGHT;
const faults = tally.wrong + tally.writeHappenedUnsaid + repeatedWrites;
process.exitCode = status === 0 && isFlat && isMostlyRight && faults === 0 ? 0 : 1;

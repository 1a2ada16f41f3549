// Times every command and both transports at a usual size and at ten times that. Neither time nor memory
// may grow faster than the input.
import { dump } from 'js-yaml';
import {
  arrayOf,
  inPath,
  inQuery,
  integer,
  objectOf,
  operation,
  ref,
  specOf,
  string,
} from '../../test/support/specs.ts';
import { generate } from '../support/generate.mjs';
import { printGrowthHeader, reportGrowth } from '../support/growth.mjs';
import { hostServer } from '../support/http-server.mjs';
import { callsPerSecond, timed, timeNode } from '../support/measure.mjs';
import { CLI } from '../support/paths.mjs';
import { scratchFile } from '../support/scratch.mjs';
import { startShop, writeShopSpec } from '../support/shop.mjs';
import { openServer } from '../support/stdio-client.mjs';
import { SUMMARIES, timeLinter } from '../support/time-linter.mjs';

/** A spec with four operations for each resource, whose schemas refer to one another in a ring. */
function specWith(resources) {
  const operations = {};
  const schemas = {};
  for (let number = 0; number < resources; number++) {
    const [name, path, tags] = [`Thing${number}`, `/things${number}`, [`area${number % 20}`]];
    const parameters = [inPath('id', integer)];
    schemas[name] = objectOf({ id: integer, title: string, parent: ref(`Thing${(number + 1) % resources}`) });
    const paged = [inQuery('page', integer)];
    operations[`GET ${path}`] = operation(`list${name}`, {
      tags,
      parameters: paged,
      returns: arrayOf(ref(name)),
    });
    operations[`POST ${path}`] = operation(`create${name}`, { tags, accepts: ref(name), returns: ref(name) });
    operations[`GET ${path}/{id}`] = operation(`get${name}`, { tags, parameters, returns: ref(name) });
    operations[`DELETE ${path}/{id}`] = operation(`delete${name}`, { tags, parameters });
  }
  return JSON.stringify(specOf(operations, { components: { schemas } }), null, 2);
}

function specFile(resources, extension) {
  const json = specWith(resources);
  return scratchFile(`spec.${extension}`, extension === 'json' ? json : dump(JSON.parse(json)));
}

async function commands(url) {
  const run = (...args) => timeNode([CLI, ...args]);
  const measures = {
    '`generate`': (spec) => generate(spec),
    '`lint`': (spec) => timeLinter([CLI, 'lint', spec], SUMMARIES.text),
    '`lint --format html`': (spec) => timeLinter([CLI, 'lint', spec, '--format', 'html'], SUMMARIES.html),
    '`tools`': (spec) => run('tools', spec),
    '`call`': (spec) => run('call', spec, 'get_thing0', '--args', '{"id":1}', '--base-url', url),
    '`serve`, to a first search': async (spec) => {
      const server = await openServer([CLI, 'serve', spec, '--base-url', url], { measureMemory: true });
      await server.call('search_tools', { query: 'delete a thing' });
      return { ms: server.elapsed(), megabytes: await server.close() };
    },
  };
  const onSpec = (measure, extension) => (operations) => {
    const spec = specFile(operations / 4, extension);
    return () => measure(spec);
  };
  for (const [work, measure] of Object.entries(measures))
    await reportGrowth(`${work} (operations)`, 400, onSpec(measure, 'json'));
  await reportGrowth('`lint`, YAML (operations)', 400, onSpec(measures['`lint`'], 'yaml'));
}

async function transports(url) {
  const command = [(await generate(writeShopSpec())).bin, '--base-url', url, '--max-rows', '1000000'];
  const atSize = (work) => (size) => () => timed(() => work(size));
  for (const [transport, open] of Object.entries({ stdio: openServer, HTTP: hostServer })) {
    const server = await open(command);
    const calls = (count) => callsPerSecond(count, 8, (index) => server.call('get_order', { id: index + 1 }));
    const sum = (shop) =>
      server.call('list_orders_aggregate', { shop, group_by: ['status'], metrics: ['sum:total'] });
    const batch = (length) =>
      server.call('get_order_batch', { each: Array.from({ length }, (_, id) => ({ id })) });
    await reportGrowth(`Plain calls over ${transport} (calls)`, 500, atSize(calls));
    await reportGrowth(`A grouped sum over ${transport} (rows)`, 10_000, atSize(sum));
    await reportGrowth(`A batch over ${transport} (items)`, 50, atSize(batch));
    await server.close();
  }
}

const shop = await startShop();
try {
  printGrowthHeader();
  await commands(shop.url);
  await transports(shop.url);
} finally {
  shop.stop();
}

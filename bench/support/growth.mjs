// Neither time nor memory may grow faster than the input.
import { inTurn } from './measure.mjs';
import { figure, printHeader, printRow } from './report.mjs';

const GROWTH = 10;
// A little over ten is the noise of the clock.
const MAX_GROWTH = GROWTH * 1.2;
const COSTS = { ms: 'time', megabytes: 'memory' };

export function printGrowthHeader() {
  printHeader(['Work', 'Size', 'Time (ms)', 'Growth', 'Peak memory (MB)', 'Growth']);
}

/** One row, for a usual size and ten times that. `measureAt(size)` gives the function that measures once. */
export async function reportGrowth(work, usualSize, measureAt) {
  const largeSize = usualSize * GROWTH;
  const { usual, large } = await inTurn(3, { usual: measureAt(usualSize), large: measureAt(largeSize) });
  const cells = Object.entries(COSTS).flatMap(([key, cost]) => {
    if (usual[key] === undefined) return ['', ''];
    const growth = large[key] / usual[key];
    if (growth > MAX_GROWTH) {
      console.error(`${work}: ${cost} grew more than ${MAX_GROWTH} times.`);
      process.exitCode = 1;
    }
    return [`${figure(usual[key])} → ${figure(large[key])}`, figure(growth)];
  });
  printRow([work, `${figure(usualSize)} → ${figure(largeSize)}`, ...cells]);
}

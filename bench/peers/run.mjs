// Times Shimwright and its peers in turn and prints ratios. Name sections to run only those.

import { printHeader } from '../support/report.mjs';
import { chosenSections } from '../support/sections.mjs';
import { startShop } from '../support/shop.mjs';
import { firstAnswer, largeSpecs } from './codegen.mjs';
import { COLUMNS } from './compare.mjs';
import { lint } from './lint.mjs';
import { coldStart, throughput } from './serving.mjs';
import { tokens } from './tokens.mjs';

const SECTIONS = {
  'first-answer': firstAnswer,
  large: largeSpecs,
  start: coldStart,
  calls: throughput,
  lint,
  tokens,
};

const chosen = chosenSections(Object.keys(SECTIONS));

// Every server is pointed at this API on loopback, whatever host its spec names.
const shop = await startShop();
try {
  printHeader(COLUMNS);
  for (const name of chosen) await SECTIONS[name](shop);
} finally {
  shop.stop();
}

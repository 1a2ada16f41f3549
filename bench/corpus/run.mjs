// Takes public specs through the compiler. No API is called.
//   npm run bench:corpus -- [compile] [generate] [--only REGEX] [--sample 100] [--seed 1]
import { parseArgs } from 'node:util';
import { directorySpecs, exampleSpecs } from '../support/corpus.mjs';
import { SPECS } from '../support/paths.mjs';
import { figure, printHeader, printRow } from '../support/report.mjs';
import { sampleOf } from '../support/sampling.mjs';
import { chosenSections } from '../support/sections.mjs';
import { compileSpec } from './compile.mjs';
import { generateSpec } from './generate.mjs';

const MIN_SHARE_WITH_TOOL = 0.999;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    sample: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
  },
});

function fail(message) {
  console.error(`FAILED ${message}`);
  process.exitCode = 1;
}

/** How many specs the current step has tried. */
let tried = 0;

/** What `check` gave for each chosen spec that passed it, and how many were tried. */
async function checkEach(specs, check) {
  const chosen = specs.filter(({ name }) => new RegExp(options.only).test(name));
  tried += chosen.length;
  const passed = [];
  for (const { name, file } of chosen) {
    try {
      passed.push({ name, ...(await check(file)) });
    } catch (error) {
      fail(`${name}: ${error.stack.slice(0, 1500)}`);
    }
  }
  const total = (key) => passed.reduce((sum, result) => sum + result[key], 0);
  return { passed, total, score: `${figure(passed.length)} of ${figure(chosen.length)}` };
}

async function compileAll() {
  printHeader(['Corpus', 'Specs compiled', 'Operations', 'With a tool', 'Tools listed', 'Flaws reported']);
  const reasons = [];
  const corpora = { '@readme/oas-examples': exampleSpecs(), 'openapi-directory': directorySpecs() };
  for (const [corpus, specs] of Object.entries(corpora)) {
    const { passed, total, score } = await checkEach(specs, compileSpec);
    const leftOut = passed.flatMap(({ name, leftOut }) =>
      leftOut.map((operation) => ({ name, ...operation })),
    );
    const withTool = total('operations') - leftOut.length;
    const counts = [total('operations'), withTool, total('tools'), total('flaws')];
    printRow([corpus, score, ...counts.map((count) => figure(count))]);
    if (withTool < total('operations') * MIN_SHARE_WITH_TOOL)
      fail(`${corpus}: too few operations have a tool`);
    reasons.push(...leftOut);
  }
  for (const { name, method, path, reason } of reasons)
    console.log(`No tool: ${name} ${method} ${path}: ${reason}`);
}

async function generateSample() {
  printHeader(['Specs', 'Generated, type-checked and listed', 'Tools']);
  const groups = {
    'Stripe and GitHub': ['Stripe', 'GitHub'].map((name) => ({ name, file: SPECS[name] })),
    [`Sample, seed ${options.seed}`]: sampleOf(directorySpecs(), Number(options.sample), options.seed),
  };
  for (const [group, specs] of Object.entries(groups)) {
    const { total, score } = await checkEach(specs, generateSpec);
    printRow([group, score, figure(total('tools'))]);
  }
}

const steps = { compile: compileAll, generate: generateSample };
for (const step of chosenSections(Object.keys(steps), positionals)) {
  tried = 0;
  await steps[step]();
  if (tried === 0) fail(`${step}: no spec matches --only ${options.only}`);
}

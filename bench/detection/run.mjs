// Compares what analysis finds with model-labelled samples of the corpus.   run.mjs [--misses]
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { analyse } from '../../src/analysis/analyse.ts';
import { configSchema } from '../../src/config/schema.ts';
import { loadApi } from '../../src/load/load-api.ts';
import { publicSpec, ROOT } from '../support/paths.mjs';

const LABELS = join(ROOT, 'bench/detection/labels');
const HELD_OUT = 'seed-5.tsv';
const { values: flags } = parseArgs({ options: { misses: { type: 'boolean' } } });

async function detect({ spec, method, path }) {
  const { operations } = analyse(await loadApi(publicSpec(spec)), configSchema.parse({}));
  const facts = operations.find(({ operation }) => operation.method === method && operation.path === path);
  const style = facts?.collection?.value.paging.style ?? 'item';
  return style === 'none' ? 'unpaged' : style;
}

const isCollection = (label) => label !== 'item';
const isPaged = (label) => label !== 'item' && label !== 'unpaged';
const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;

function score(cases, isPositive, agrees) {
  const found = cases.filter((each) => isPositive(each.found));
  const labelled = cases.filter((each) => isPositive(each.label));
  const right = found.filter((each) => isPositive(each.label) && agrees(each)).length;
  return { precision: share(right, found.length), recall: share(right, labelled.length) };
}

async function casesOf(file) {
  const cases = [];
  for (const line of readFileSync(join(LABELS, file), 'utf8').trim().split('\n').slice(1)) {
    const [spec, method, path, label] = line.split('\t');
    cases.push({ spec, path, label, found: await detect({ spec, method, path }) });
  }
  return cases;
}

function report(title, cases) {
  console.log(`${title}: ${cases.length} operations, model-labelled`);
  console.table({
    'is a collection': score(cases, isCollection, () => true),
    'is paged': score(cases, isPaged, () => true),
    'is paged, in the labelled style': score(cases, isPaged, ({ label, found }) => label === found),
  });
  const misses = flags.misses ? cases.filter(({ label, found }) => label !== found) : [];
  for (const { spec, path, label, found } of misses) console.log(`${spec} ${path}: ${label}, found ${found}`);
}

report(`The figure (${HELD_OUT}, not tuned on)`, await casesOf(HELD_OUT));

const tuningCases = [];
const tuningFiles = readdirSync(LABELS).filter((file) => file !== HELD_OUT);
for (const file of tuningFiles) tuningCases.push(...(await casesOf(file)));
report(`\nTuning sets (${tuningFiles.join(', ')}), which flatter`, tuningCases);

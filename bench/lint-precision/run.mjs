// How many of 100 random findings are right, by the labels in labels.tsv. See README.md.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { evidenceOf } from './evidence.mjs';
import { keyOf, RULES, SAMPLERS } from './sample.mjs';

const TARGET = 0.95;
const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: 'final' },
    by: { type: 'string', default: 'provider' },
    size: { type: 'string', default: '100' },
  },
});

function readVerdicts() {
  const lines = readFileSync(new URL('labels.tsv', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const rows = lines.slice(1).map((line) => line.split('\t'));
  return new Map(
    rows.map(([spec, method, path, rule, verdict]) => [keyOf({ spec, method, path, rule }), verdict]),
  );
}

const verdicts = readVerdicts();
const drawn = await SAMPLERS[values.by](values.seed, Number(values.size));
const sample = drawn.map((finding) => ({ ...finding, verdict: verdicts.get(keyOf(finding)) }));
const withVerdict = (verdict) => sample.filter((finding) => finding.verdict === verdict);

for (const finding of withVerdict(undefined)) {
  console.log(['unlabelled', finding.spec, finding.method, finding.path, finding.rule].join('\t'));
  for (const line of evidenceOf(finding)) console.log(`  ${line}`);
}
for (const finding of withVerdict('wrong')) console.log(`wrong\t${keyOf(finding)}`);
for (const rule of RULES) {
  const count = (findings) => findings.filter((finding) => finding.rule === rule).length;
  console.log(`${rule}: ${count(withVerdict('right'))} right of ${count(sample)}`);
}

const [right, moot, wrong, unlabelled] = ['right', 'moot', 'wrong', undefined].map(
  (verdict) => withVerdict(verdict).length,
);
console.log(
  `Of ${sample.length} findings, model-labelled: ${right} right, ${moot} moot, ${wrong} wrong, ${unlabelled} unlabelled.`,
);
process.exitCode = right + moot >= TARGET * sample.length ? 0 : 1;

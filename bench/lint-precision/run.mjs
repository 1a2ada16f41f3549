// How many of 100 random findings are right, by the labels in labels.tsv. See README.md.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { evidenceOf } from './evidence.mjs';
import { keyOf, RULES, SAMPLERS } from './sample.mjs';

const SIZE = 100;
const TARGET = 95;
const { values } = parseArgs({
  options: { seed: { type: 'string', default: '20270102' }, by: { type: 'string', default: 'finding' } },
});

function readLabels() {
  const [, ...lines] = readFileSync(new URL('labels.tsv', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const rows = lines.map((line) => line.split('\t'));
  return new Map(
    rows.map(([spec, method, path, rule, verdict, note]) => [
      keyOf({ spec, method, path, rule }),
      { verdict, note },
    ]),
  );
}

const labels = readLabels();
const drawn = await SAMPLERS[values.by](values.seed, SIZE);
const sample = drawn.map((finding) => ({ ...finding, ...labels.get(keyOf(finding)) }));
const [right, wrong, unlabelled] = ['right', 'wrong', undefined].map((verdict) =>
  sample.filter((finding) => finding.verdict === verdict),
);

for (const finding of unlabelled) {
  console.log(['unlabelled', finding.spec, finding.method, finding.path, finding.rule].join('\t'));
  for (const line of evidenceOf(finding)) console.log(`  ${line}`);
}
for (const finding of wrong) console.log(`wrong: ${keyOf(finding)}: ${finding.note}`);
for (const rule of RULES) {
  const count = (findings) => findings.filter((finding) => finding.rule === rule).length;
  console.log(`${rule}: ${count(right)} right of ${count(sample)}`);
}

const short = right.filter(({ note }) => note === 'short');
console.log(
  `Of ${sample.length} findings, model-labelled: ${right.length} right (${short.length} of them on lists that are short by nature), ${wrong.length} wrong, ${unlabelled.length} unlabelled.`,
);
process.exitCode = right.length >= TARGET ? 0 : 1;

// Draws GET operations from the corpus and prints what a labeller needs, straight from each spec.
// It runs none of the product.   node bench/detection/sample.mjs SEED [COUNT]
import { readFileSync } from 'node:fs';
import { directorySpecs, oneForEachProvider, providerOf, shortName } from '../support/corpus.mjs';
import { publicSpec } from '../support/paths.mjs';
import { resolved } from '../support/refs.mjs';
import { shuffled } from '../support/sampling.mjs';

const [seed, count = '200'] = process.argv.slice(2);

function oneSpecEach() {
  const names = shuffled(directorySpecs(), seed, ({ name }) => name).map(shortName);
  return shuffled(oneForEachProvider(names), seed, providerOf);
}

const follow = (node, spec) => resolved(spec, node) ?? {};

function outline(node, spec, depth) {
  const schema = follow(node, spec);
  const parts = schema.allOf ?? schema.oneOf ?? schema.anyOf;
  if (parts && depth >= 0) {
    const own = schema.properties ? [{ properties: schema.properties }] : [];
    const outlines = [...parts.slice(0, 3), ...own].map((part) => outline(part, spec, depth - 0.1));
    return outlines.join(schema.allOf ? '&' : '|');
  }
  if (schema.type === 'array' || schema.items) return `[${outline(schema.items, spec, depth - 2)}]`;
  const entries = Object.entries(schema.properties ?? {});
  if (entries.length === 0) {
    const isMap = typeof schema.additionalProperties === 'object';
    return isMap ? `map(${outline(schema.additionalProperties, spec, -1)})` : (schema.type?.[0] ?? '?');
  }
  if (depth < 0) return '{…}';
  const fields = entries.slice(0, depth > 0.5 ? 14 : 7).map(([key, field]) => {
    const inner = outline(field, spec, depth - 1);
    return inner.length === 1 ? key : `${key}:${inner}`;
  });
  return `{${fields.join(',')}${entries.length > fields.length ? ',…' : ''}}`;
}

const brief = (text, length) => (text ?? '').replace(/\s+/g, ' ').slice(0, length);

function describe(spec, path) {
  const item = spec.paths[path];
  const { operationId, summary, description, responses = {}, parameters = [] } = item.get;
  const inputs = [...(item.parameters ?? []), ...parameters]
    .map((parameter) => follow(parameter, spec))
    .filter((parameter) => parameter.in !== 'path');
  const success = Object.keys(responses).find((status) => status.startsWith('2')) ?? 'default';
  const reply = follow(responses[success], spec);
  const types = Object.keys(reply.content ?? {});
  const type = types.find((name) => name.includes('json')) ?? types[0];
  const { schema, example, examples = {} } = reply.content?.[type] ?? {};
  const shape = schema ? outline(schema, spec, 1.4) : '-';
  const sample = example ?? Object.values(examples)[0]?.value;
  return [
    `${brief(operationId, 50)} "${brief(summary || description, 90)}"`,
    `in: ${inputs.map(({ name }) => name).join(' ')}`,
    `${type?.includes('json') ? '' : (type ?? '')} ${brief(shape, 330)}`,
    shape.length < 3 && sample ? `e.g. ${brief(JSON.stringify(sample), 130)}` : '',
    reply.headers
      ? `headers: ${Object.keys(reply.headers).filter((name) => /link|next|total/i.test(name))}`
      : '',
  ].join(' ');
}

/** What samples with lower seeds hold, so that a later one is fresh. */
const drawnBefore = new Set(
  Array.from(
    { length: Number(seed) - 1 },
    (_, index) => new URL(`labels/seed-${index + 1}.tsv`, import.meta.url),
  )
    .flatMap((file) => readFileSync(file, 'utf8').split('\n'))
    .map((line) => line.split('\t', 3).join(' ')),
);

let drawn = 0;
for (const name of oneSpecEach()) {
  const spec = JSON.parse(readFileSync(publicSpec(name), 'utf8'));
  const readable = Object.keys(spec.paths ?? {}).filter((key) => spec.paths[key]?.get);
  const [path] = shuffled(readable, seed);
  if (path === undefined || drawnBefore.has(`${name} GET ${path}`)) continue;
  console.log(`${++drawn}\t${name}\t${path}\t${describe(spec, path)}`);
  if (drawn === Number(count)) break;
}

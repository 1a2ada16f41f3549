// Shows an operation as its spec has it, with none of Shimwright's analysis, for judging a finding.
import { readFileSync } from 'node:fs';
import { clip } from '../../src/runtime/text.ts';
import { publicSpec } from '../support/paths.mjs';
import { resolved } from '../support/refs.mjs';

/** A description is shown this far, and after that only the sentences that may bear on a verdict. */
const OPENING = 240;
const TELLING = /filter|pag(e|in)|limit|maximum|up to|most recent|json/i;

const brief = (text, length) =>
  clip(
    String(text ?? '')
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );

export function evidenceOf({ spec, method, path }) {
  const document = JSON.parse(readFileSync(publicSpec(spec), 'utf8'));
  const follow = (node) => resolved(document, node) ?? {};

  function outline(node, depth) {
    const { allOf, oneOf, anyOf, items, properties, additionalProperties, type, format } = follow(node);
    const branches = allOf ?? oneOf ?? anyOf;
    if (depth < 0) return '';
    if (items) return `[${outline(items, depth - 0.5)}]`;
    if (properties) {
      const fields = Object.entries(properties).map(
        ([name, schema]) => name + outline(schema, depth - 1).replace(/^\w+$/, ''),
      );
      return `{${clip(fields.join(' '), depth >= 1 ? 300 : 50)}}`;
    }
    if (branches)
      return `(${branches.map((branch) => outline(branch, depth - 0.1)).join(allOf ? ' & ' : ' | ')})`;
    if (typeof additionalProperties === 'object') return `{*: ${outline(additionalProperties, depth - 1)}}`;
    return String(format ?? type ?? '');
  }

  function contentOf(holder) {
    const contents = Object.entries(follow(holder).content ?? {});
    const { schema, example, examples } = contents[0]?.[1] ?? {};
    const shape = schema
      ? outline(schema, 1.5)
      : `example ${brief(JSON.stringify(example ?? examples), 200)}`;
    return `${contents.map(([mediaType]) => mediaType).join(', ')} ${shape}`;
  }

  const pathItem = follow(document.paths[path]);
  const operation = pathItem[method.toLowerCase()];
  const {
    summary,
    description = '',
    operationId = '',
    parameters = [],
    requestBody,
    responses = {},
  } = operation;
  const inputs = [...(pathItem.parameters ?? []), ...parameters].map(follow);
  const inputsIn = (place) => inputs.filter((input) => input.in === place);
  const successes = Object.entries(responses).filter(
    ([status]) => /^2/.test(status) || (status === 'default' && !responses[200]),
  );
  const laterSentences = description.slice(OPENING).split(/\.\s/);
  return [
    `${operationId}: ${brief(summary, 120)} | ${brief(description, OPENING)}`,
    ...laterSentences
      .filter((sentence) => TELLING.test(sentence))
      .map((sentence) => `… ${brief(sentence, 200)}`),
    ...inputsIn('query').map(
      (input) => `?${input.name}${input.required ? '*' : ''}: ${brief(input.description, 90)}`,
    ),
    inputsIn('header').length > 0 && `headers ${inputsIn('header').map(({ name }) => name)}`,
    operation['x-ms-pageable'] && `x-ms-pageable ${JSON.stringify(operation['x-ms-pageable'])}`,
    requestBody && `body ${contentOf(requestBody)}`,
    ...successes.map(([status, response]) => {
      const { description, headers = {} } = follow(response);
      return `${status} "${brief(description, 80)}" ${contentOf(response)} ${Object.keys(headers)}`;
    }),
  ].filter(Boolean);
}

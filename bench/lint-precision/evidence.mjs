// Shows an operation as its spec has it, with none of Shimwright's analysis, for judging a finding.
import { readFileSync } from 'node:fs';
import { pointerKeys } from '../../src/model/diagnostic.ts';
import { valueAt } from '../../src/runtime/values.ts';
import { clip } from '../../src/runtime/words.ts';
import { publicSpec } from '../support/paths.mjs';

const brief = (text, length) =>
  clip(
    String(text ?? '')
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );

export function evidenceOf({ spec, method, path }) {
  const document = JSON.parse(readFileSync(publicSpec(spec), 'utf8'));
  const follow = (node) =>
    node?.$ref ? follow(valueAt(document, pointerKeys(decodeURIComponent(node.$ref)))) : (node ?? {});

  function outline(node, depth) {
    const { allOf, oneOf, anyOf, items, properties, additionalProperties, type, format } = follow(node);
    const branches = allOf ?? oneOf ?? anyOf;
    if (depth < 0) return '';
    if (items) return `[${outline(items, depth - 0.5)}]`;
    if (properties) {
      const fields = Object.entries(properties).map(
        ([name, schema]) => name + outline(schema, depth - 1).replace(/^\w+$/, ''),
      );
      return `{${clip(fields.join(' '), depth >= 1 ? 420 : 70)}}`;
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
  const {
    summary,
    description,
    operationId,
    parameters = [],
    requestBody,
    responses = {},
  } = pathItem[method.toLowerCase()];
  const inputs = [...(pathItem.parameters ?? []), ...parameters]
    .map(follow)
    .filter((input) => input.in !== 'path');
  const successes = Object.entries(responses).filter(
    ([status]) => /^2/.test(status) || (status === 'default' && !responses[200]),
  );
  return [
    `${operationId ?? ''}: ${brief(summary, 90)} | ${brief(description, 160)}`,
    ...inputs.map(
      (input) => `${input.in} ${input.name}${input.required ? '*' : ''}: ${brief(input.description, 50)}`,
    ),
    ...(requestBody ? [`body ${contentOf(requestBody)}`] : []),
    ...successes.map(([status, response]) => `${status} ${contentOf(response)}`),
  ];
}

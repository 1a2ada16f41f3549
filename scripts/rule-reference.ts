// The text of docs/rules.md, and the whole specs that its examples stand for.
import { load } from 'js-yaml';
import { CATEGORIES } from '../src/lint/categories.ts';
import { RULES } from '../src/lint/registry.ts';
import type { Rule } from '../src/lint/rule.ts';

const BASE_SPEC = `
  openapi: 3.0.3
  info: {title: Shop, version: '1'}
  servers: [{url: 'https://localhost:8443'}]
  paths: {}
  components:
    parameters:
      Id: {name: id, in: path, required: true, schema: {type: integer}}
    schemas:
      Order:
        properties: {id: {type: integer}, status: {type: string}, total: {type: number}}
    responses:
      Order:
        description: An order
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Order'}
      Orders:
        description: Orders
        content:
          application/json:
            schema: {type: array, items: {$ref: '#/components/schemas/Order'}}`;

function unindented(yaml: string): string {
  const [indent = ''] = /\n */.exec(yaml) ?? [];
  return yaml.replaceAll(indent, '\n').trim();
}

export function parseExample(yaml: string): { components?: object } {
  return load(unindented(yaml)) as { components?: object };
}

export function exampleSpec(example: string): object {
  const [base, own] = [parseExample(BASE_SPEC), parseExample(example)];
  return { ...base, ...own, components: { ...base.components, ...own.components } };
}

function block(label: string, yaml: string): string {
  return `${label}\n\n\`\`\`yaml\n${unindented(yaml)}\n\`\`\``;
}

function categoryOf({ category }: Rule): string {
  return category ? CATEGORIES[category].title : 'None';
}

function tableRow(rule: Rule): string {
  const { id, title, severity, shim } = rule;
  return `| [\`${id}\`](#${id}) | ${title} | ${severity} | ${categoryOf(rule)} | ${shim ? 'Yes' : 'No'} |`;
}

function section({ id, title, when, why, fix, shim, examples }: Rule): string[] {
  const facts = [
    `- **When:** ${when}`,
    `- **Why:** ${why}`,
    `- **Fix:** ${fix}`,
    ...(shim ? [`- **Shim:** The tool ${shim.does}. ${shim.caveat ?? ''}`.trimEnd()] : []),
  ];
  return [
    `## ${id}`,
    `${title}.`,
    facts.join('\n'),
    ...(examples.config ? [block('With this config:', examples.config)] : []),
    block('Fails:', examples.failing),
    block('Passes:', examples.passing),
  ];
}

export function ruleReference(): string {
  const table = [
    '| Rule | Finds | Severity | Category | Shim |',
    '| --- | --- | --- | --- | --- |',
    ...RULES.map(tableRow),
  ];
  const paragraphs = [
    '<!-- Generated from src/lint/rules by `npm run docs:rules`. -->\n# Lint rules',
    '[Lint](lint.md) tells how to run these, change their severity and read the score.',
    table.join('\n'),
    ...RULES.flatMap(section),
    '## The base spec',
    block(
      'Each example is laid over this spec. A passing example passes its own rule, and may fail others.',
      BASE_SPEC,
    ),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

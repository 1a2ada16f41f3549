// Real clients list and call the generated helpdesk, and each answer is checked against the API's own data.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { startHelpdeskApi } from '../../demo/helpdesk-api.ts';
import { generate } from '../support/generate.mjs';
import { ROOT } from '../support/paths.mjs';
import { printHeader, printRow } from '../support/report.mjs';
import { scratchFile } from '../support/scratch.mjs';
import { CLIENTS } from './clients.mjs';

const CONFIGS = {
  default: {},
  discovery: { mode: 'discovery' },
  gemini: { schemaProfile: 'gemini' },
  structuredOutput: { structuredOutput: true },
};

const api = await startHelpdeskApi();
const attached = api.tickets.find((ticket) => ticket.attachments.length > 0);
const urgent = api.tickets.filter((ticket) => ticket.priority === 'high');

const TASKS = [
  {
    name: 'list_tickets_aggregate',
    args: { where: [{ field: 'priority', op: 'in', value: ['high'] }] },
    check: ({ matched }) => assert.equal(matched, urgent.length),
  },
  {
    name: 'get_ticket_batch',
    args: { each: [{ id: 1 }, { id: 2 }] },
    check: ({ results }) => assert.equal(results[1].data.subject, api.tickets[1].subject),
  },
  {
    name: 'get_attachment',
    args: { id: attached.id, attachmentId: attached.attachments[0].id },
    check: ({ text }) => assert.ok(text.includes(attached.subject)),
  },
  {
    name: 'create_ticket',
    args: { body: { subject: 'The printer is on fire', priority: 'low' } },
    effect: 'write',
    check: ({ id }) => assert.equal(api.tickets[id - 1].subject, 'The printer is on fire'),
  },
];

async function outcomeOf(client, bin, config) {
  const calls = TASKS.map(({ name, args, effect = 'read' }) => {
    return config.mode === 'discovery'
      ? { name: `call_${effect}_tool`, arguments: { name, args } }
      : { name, arguments: args };
  });
  try {
    const { names, texts, findings = [] } = await client([bin, '--base-url', api.url], calls);
    for (const [index, { check }] of TASKS.entries()) {
      assert.ok(names.includes(calls[index].name), `${calls[index].name} is not listed`);
      check(JSON.parse(texts[index]));
    }
    const rules = [...new Set(findings.map(({ rule }) => rule))];
    const warnings = findings.length > 0 ? `, ${findings.length} warnings (${rules})` : '';
    return `${names.length} tools, ${texts.length} calls${warnings}`;
  } catch (error) {
    process.exitCode = 1;
    console.error(error.message);
    return 'FAILED';
  }
}

const servers = [];
for (const config of Object.values(CONFIGS)) {
  const file = scratchFile('config.json', config);
  const { bin } = await generate(join(ROOT, 'specs/helpdesk.yaml'), ['--config', file]);
  servers.push({ bin, config });
}

printHeader(['Client', ...Object.keys(CONFIGS)]);
for (const [name, client] of Object.entries(CLIENTS)) {
  const outcomes = [];
  for (const { bin, config } of servers) outcomes.push(await outcomeOf(client, bin, config));
  printRow([name, ...outcomes]);
}
api.close();

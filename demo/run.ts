// Asks the helpdesk one question through a real MCP client, with and without the shims.
import { deepStrictEqual } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startHelpdeskApi } from './helpdesk-api.ts';
import type { Ticket } from './helpdesk-data.ts';
import { connectMetered, type MeteredClient } from './metered-client.ts';

type Found = Pick<Ticket, 'id' | 'subject'>;

const CLI = 'dist/cli.js';
const SPEC = 'specs/helpdesk.yaml';

function heading(text: string): void {
  console.log(`\n━━ ${text}\n`);
}

function shimwright(...args: string[]): void {
  console.log(`$ shimwright ${args.join(' ')}\n`);
  const { status } = spawnSync(process.execPath, [CLI, ...args], { stdio: 'inherit' });
  if (status !== 0) throw new Error(`shimwright ${args[0]} ended with status ${status}`);
}

async function askWithoutShims({ call }: MeteredClient): Promise<Found[]> {
  const found: Found[] = [];
  for (const { id } of await call<Found[]>('list_tickets')) {
    const { subject, priority, status } = await call<Ticket>('get_ticket', { id });
    if (priority === 'high' && status === 'open') found.push({ id, subject });
  }
  return found;
}

async function askWithShims({ call }: MeteredClient): Promise<Found[]> {
  const args = {
    where: [
      { field: 'priority', op: 'eq', value: 'high' },
      { field: 'status', op: 'eq', value: 'open' },
    ],
    select: ['id', 'subject'],
  };
  const { items, ...rest } = await call<{ items: Found[] }>('list_tickets', args);
  console.log(`list_tickets ${JSON.stringify(args)}\n`);
  for (const { id, subject } of items) console.log(`  #${String(id).padEnd(4)} ${subject}`);
  console.log(`\n  ${JSON.stringify(rest)}\n`);
  return items;
}

async function readAttachment({ call }: MeteredClient, id: number | undefined): Promise<void> {
  const { attachments } = await call<Ticket>('get_ticket', { id, select: ['attachments'] });
  const args = { id, attachmentId: attachments[0]?.id };
  const { text } = await call<{ text: string }>('get_attachment', args);
  console.log(`get_attachment ${JSON.stringify(args)}\n\n${text.replace(/^/gm, '  ')}`);
}

function printCost(label: string, ...figures: (string | number)[]): void {
  console.log(label.padEnd(14), ...figures.map((figure) => figure.toLocaleString('en').padStart(13)));
}

process.chdir(join(import.meta.dirname, '..'));
const project = mkdtempSync(join(tmpdir(), 'helpdesk-'));
const api = await startHelpdeskApi();
try {
  heading(`1. The helpdesk API is at ${api.url}. What makes it hard for an agent?`);
  shimwright('lint', SPEC, '--fail-on', 'never');

  heading('2. Generate its server');
  shimwright('generate', SPEC, '--out', project);
  const baseUrl = ['--base-url', api.url];
  const shimmed = await connectMetered([join(project, 'dist/main.js'), ...baseUrl]);
  const plain = await connectMetered([
    CLI,
    'serve',
    SPEC,
    '--config',
    'demo/no-shims.config.yaml',
    ...baseUrl,
  ]);

  heading('3. "Which high-priority tickets are open?"');
  const found = await askWithShims(shimmed);
  const shimmedRequests = api.requestCount();
  deepStrictEqual(await askWithoutShims(plain), found, 'The two ways must give the same answer.');
  printCost('', 'Tool calls', 'Tokens', 'API requests');
  printCost('Without shims', plain.used.calls, plain.used.tokens, api.requestCount() - shimmedRequests);
  printCost('With shims', shimmed.used.calls, shimmed.used.tokens, shimmedRequests);

  heading('4. "What does the first one\'s PDF say?"');
  await readAttachment(shimmed, found[0]?.id);
  await Promise.all([shimmed.close(), plain.close()]);
} finally {
  api.close();
  rmSync(project, { recursive: true, force: true });
}

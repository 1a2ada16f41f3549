// What an agent reads to do the same work on a real Gitea. The peer uses every filter that the API has.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { convertObj } from 'swagger2openapi';
import { PDF_HEADING, startGitea } from '../../test/services/support/gitea.ts';
import { generate } from '../support/generate.mjs';
import { figure, printRow } from '../support/report.mjs';
import { scratchFile } from '../support/scratch.mjs';
import { openServer } from '../support/stdio-client.mjs';
import { compare } from './compare.mjs';
import { proxyPeer } from './peers.mjs';

const PAGE_CAP = 50;
const ISSUES = '/repos/{owner}/{repo}/issues';
const numbersFrom = (first) => Array.from({ length: 40 }, (_, offset) => first + offset);
const condition = (field, op, value) => ({ field, op, value });

async function everyPage(peer, filters) {
  for (let page = 1; ; page++) {
    const rows = JSON.parse(await peer('GET', ISSUES, { ...filters, page, limit: PAGE_CAP }));
    if (rows.length < PAGE_CAP) return;
  }
}

const TASKS = {
  'open issues by label': {
    ours: (call) => call('read', 'issue_list_issues_aggregate', { state: 'open', group_by: ['labels.name'] }),
    peer: (call) => everyPage(call, { state: 'open' }),
  },
  'top assignees by open bugs': {
    ours(call) {
      const where = [condition('labels.name', 'eq', 'bug')];
      return call('read', 'issue_list_issues_aggregate', {
        state: 'open',
        where,
        group_by: ['assignees.login'],
      });
    },
    peer: (call) => everyPage(call, { state: 'open', labels: 'bug' }),
  },
  "October's issues with over 3 comments": {
    ours(call) {
      const inOctober = [
        condition('created_at', 'gte', '2026-10-01'),
        condition('created_at', 'lt', '2026-11-01'),
      ];
      const where = [condition('comments', 'gt', 3), ...inOctober];
      return call('read', 'issue_list_issues', { where, select: ['number', 'title', 'comments'] });
    },
    // The API's `since` and `before` go by the last update, so they can't narrow this.
    peer: (call) => everyPage(call, { state: 'all' }),
  },
  'a default page of issues': {
    ours: (call) => call('read', 'issue_list_issues', {}),
    peer: (call) => call('GET', ISSUES, {}),
  },
  'close 40 issues': {
    ours(call) {
      const each = numbersFrom(1).map((index) => ({ index }));
      return call('write', 'issue_edit_issue_batch', { each, body: { state: 'closed' }, select: ['state'] });
    },
    async peer(call) {
      for (const index of numbersFrom(41))
        await call('PATCH', `${ISSUES}/{index}`, { index, state: 'closed' });
    },
  },
  "read an issue's PDF": {
    async ours(call) {
      const issue = JSON.parse(await call('read', 'issue_get_issue', { index: 7, select: ['assets.name'] }));
      const text = await call('read', 'issue_get_issue', { index: 7, read_file: issue['assets.name'][0] });
      if (!text.includes(PDF_HEADING)) throw new Error(`The PDF was not read: ${text}`);
    },
  },
};

async function openBoth(gitea) {
  const { bin } = await generate(gitea.specUrl, ['--name', 'gitea', '--batch-writes']);
  const ours = await openServer([bin], { env: gitea.env });

  // The peer can't call anything from a Swagger 2.0 spec, so it gets a converted one.
  const { openapi } = await convertObj(await (await fetch(gitea.specUrl)).json(), {
    patch: true,
    warnOnly: true,
  });
  const converted = scratchFile('gitea.json', openapi);
  const flags = ['--headers', `Authorization:token ${gitea.token}`, '--disable-abbreviation', 'true'];
  const peer = await openServer(proxyPeer(converted, gitea.baseUrl, ...flags));
  const letters = (name) => name.toLowerCase().replace(/[^a-z]/g, '');
  const peerTool = (method, path) => {
    const { operationId } = openapi.paths[path][method.toLowerCase()];
    return peer.tools.find(({ name }) => letters(name) === letters(operationId)).name;
  };

  return {
    ours: (effect, name, args) =>
      ours.call(`call_${effect}_tool`, { name, args: { ...gitea.repo, ...args } }),
    peer: (method, path, args) => peer.call(peerTool(method, path), { ...gitea.repo, ...args }),
    close: () => Promise.all([ours.close(), peer.close()]),
  };
}

async function costOf(task, call) {
  const cost = { tokens: 0, calls: 0 };
  await task(async (...args) => {
    const text = await call(...args);
    cost.tokens += countTokens(text);
    cost.calls++;
    return text;
  });
  return cost;
}

export async function tokens() {
  const gitea = await startGitea();
  try {
    const servers = await openBoth(gitea);
    const total = { ours: 0, peer: 0 };
    const cell = (cost) => `${figure(cost.tokens)} in ${cost.calls} call${cost.calls === 1 ? '' : 's'}`;
    for (const [name, task] of Object.entries(TASKS)) {
      const ours = await costOf(task.ours, servers.ours);
      const peer = task.peer && (await costOf(task.peer, servers.peer));
      total.ours += ours.tokens;
      total.peer += peer?.tokens ?? 0;
      const [peerCell, ratio] = peer ? [cell(peer), figure(ours.tokens / peer.tokens)] : ['no way', ''];
      printRow([`Tokens on Gitea: ${name}`, cell(ours), peerCell, ratio, '', '', '']);
    }
    compare('Tokens on Gitea: all tasks', '', total, { atMost: 0.01 });
    await servers.close();
  } finally {
    await gitea.stop();
  }
}

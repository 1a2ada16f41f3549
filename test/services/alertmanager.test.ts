// Needs Debian's prometheus-alertmanager, and golang-github-prometheus-alertmanager-dev for the spec.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connectStdio, serverCommand } from '../support/server.ts';
import { workspace } from '../support/workspace.ts';
import { freePort, startProgram } from './support/programs.ts';

const GO_SOURCE = '/usr/share/gocode/src/github.com/prometheus/alertmanager/api/v2/restapi/embedded_spec.go';
const TEAMS = ['storage', 'payments', 'search', 'edge', undefined];
const SEVERITIES = ['critical', 'warning', 'warning', 'info'];

/** The package has the spec only as a Go string, in which a backtick is spliced in. */
function ownSpec() {
  const source = readFileSync(GO_SOURCE, 'utf8');
  const [, json] = /SwaggerJSON = json\.RawMessage\(\[\]byte\(`(.*?)`\)\)\n/s.exec(source);
  return JSON.parse(json.replaceAll('` + "`" + `', '`'));
}

async function startAlertmanager(space) {
  const address = `127.0.0.1:${await freePort()}`;
  const config = space.write('alertmanager.yml', {
    route: { receiver: 'nobody' },
    receivers: [{ name: 'nobody' }],
  });
  const flags = [
    `--config.file=${config}`,
    `--storage.path=${join(space.dir, 'data')}`,
    `--web.listen-address=${address}`,
    '--cluster.listen-address=',
  ];
  onTestFinished(await startProgram('prometheus-alertmanager', flags, `http://${address}/-/ready`));
  return `http://${address}/api/v2`;
}

async function post(url, body) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  expect(response.ok, await response.text()).toBe(true);
}

test('one call counts alerts by team and severity, silenced ones too', async () => {
  const space = workspace();
  const baseUrl = await startAlertmanager(space);
  const [startsAt, endsAt] = [0, 3_600_000].map((ms) => new Date(Date.now() + ms).toISOString());
  const matchers = [{ name: 'team', value: 'edge', isRegex: false }];
  await post(`${baseUrl}/silences`, {
    matchers,
    startsAt,
    endsAt,
    createdBy: 'test',
    comment: 'Planned work',
  });
  const raised = Array.from({ length: 613 }, (_, index) => ({
    labels: {
      alertname: 'DiskFull',
      instance: `node-${index}`,
      team: TEAMS[index % 5],
      severity: SEVERITIES[index % 4],
    },
    endsAt,
  }));
  await post(`${baseUrl}/alerts`, raised);

  const { args } = await serverCommand(ownSpec(), { through: 'generate', space });
  const server = await connectStdio([...args, '--base-url', baseUrl]);
  const result = await server.call('get_alerts_aggregate', { group_by: ['labels.team', 'labels.severity'] });

  const alerts = await (await fetch(`${baseUrl}/alerts`)).json();
  const expected = {};
  for (const { labels } of alerts) {
    const key = `${labels.team ?? null} ${labels.severity}`;
    expected[key] = (expected[key] ?? 0) + 1;
  }
  const counts = result.groups.map((group) => [
    `${group['labels.team']} ${group['labels.severity']}`,
    group.count,
  ]);
  expect(alerts.some(({ status }) => status.state === 'suppressed')).toBe(true);
  expect(Object.fromEntries(counts)).toEqual(expected);
  expect([result.complete, result.matched]).toEqual([true, 613]);
  expect(await server.failure('get_alerts_aggregate', { group_by: ['labels.teem'] })).toContain(
    'The nearest is labels.team',
  );
});

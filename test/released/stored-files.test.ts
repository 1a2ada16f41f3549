// Each folder of fixtures holds what users stored with a release. Never edit one: a new format gets a new folder.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectFolder, snapshot } from '../emit/support.ts';
import { mockApi } from '../support/mock-api.ts';
import { connectStdio } from '../support/server.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');
const INPUTS = ['spec.yaml', '--config', 'config.yaml'];

describe.each(readdirSync(FIXTURES))('the files of format %s', (format) => {
  function restored() {
    const project = projectFolder('project');
    cpSync(join(FIXTURES, format), project.space.dir, { recursive: true });
    return project;
  }

  test('still lint clean against their baseline', async () => {
    const args = ['lint', ...INPUTS, '--baseline', 'baseline.json', '--format', 'json'];
    const { status, stdout } = await restored().space.shimwright(args);
    expect(status).toBe(0);
    expect(JSON.parse(stdout).results[0].baseline).toEqual({ known: 9, fixed: 0 });
  });

  test("regenerate with their names, their selection and their owners' code", async () => {
    const project = restored();
    const ownCode = snapshot(project.at('src'));
    const generated = await project.space.shimwright(['generate', ...INPUTS, '--out', 'project']);
    expect(generated).toMatchObject({ status: 0, stderr: expect.stringContaining('--exclude put_order') });
    expect(snapshot(project.at('src'))).toMatchObject(ownCode);
    project.install();
    expect(await project.typecheck()).toMatchObject({ status: 0, stdout: '' });

    const { url, requests } = await mockApi(() => [
      { id: 1, state: 'open' },
      { id: 2, state: 'paid' },
    ]);
    const server = await connectStdio([project.at('dist/main.js'), '--base-url', url], {
      env: { STORE_MCP_AUTH_KEY: 'secret-1234' },
    });
    const { tools } = await server.client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      'list_orders',
      'list_orders_aggregate',
      'find_orders',
      'find_orders_aggregate',
      'get_order',
      'count_orders',
    ]);
    expect(await server.call('count_orders', { state: 'open' })).toEqual({ matched: 1 });
    expect(requests[0].headers).toMatchObject({
      tenant: 'acme',
      'x-key': 'Key secret-1234',
      'x-from': 'list_orders',
    });
  });
});

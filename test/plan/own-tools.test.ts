import { expect, test } from 'vitest';
import * as z from 'zod';
import { checkOwnToolNames } from '../../src/runtime/project/own-tools.ts';
import { startInProcess } from '../support/in-process.ts';
import { operation, specOf } from '../support/specs.ts';

const spec = specOf(
  { 'GET /status': operation('getStatus') },
  { components: { securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'X-Key' } } } },
);
const ownTool = (run, effect = 'read') => ({
  name: 'mine',
  description: 'Mine.',
  effect,
  arguments: z.object({}),
  run,
});

test('an own tool shows no credential, even before the first request', async () => {
  const env = { SHOP_MCP_AUTH_KEY: 'k-93hf7Qx20-private' };
  const server = await startInProcess(spec, { env, extensions: { tools: [ownTool(() => env)] } });
  expect((await server.attempt('mine')).text).toMatch(/^(?!.*private).*SHOP_MCP_AUTH_KEY/);
});

test('an own tool that hangs ends with the time budget', async () => {
  const tools = [ownTool(() => new Promise(() => {}), 'write')];
  const server = await startInProcess(spec, { extensions: { tools }, run: ['--max-seconds', '0.1'] });
  expect(await server.failure('mine')).toMatch(/--max-seconds.*outcome is unknown/);
});

test.each([
  [['has space'], 'needs a name'],
  [['mine', 'mine'], 'defined twice'],
  [['search_tools'], 'discovery tool'],
])('own tools named %j are refused', (names, cause) => {
  expect(() => checkOwnToolNames(names, [])).toThrow(cause);
});

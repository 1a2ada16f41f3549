import { expect, test } from 'vitest';
import { clientConfigs } from '../../src/emit/clients.ts';
import { workspace } from '../support/workspace.ts';

const server = {
  name: 'shop',
  baseUrl: { url: 'https://example.com', placeholder: true },
  securitySchemes: { sudo: { type: 'apiKey', supplement: true }, apiKey: { type: 'apiKey' } },
  security: [],
};
const path = "/Ann's files/$HOME/main.js";

test('each client is told what must be set, and keeps secrets its own way', () => {
  const { claudeDesktop, cursor, vsCode } = clientConfigs(server, path);
  const started = (secret) => ({
    command: 'node',
    args: [path],
    env: { SHOP_MCP_BASE_URL: 'https://YOUR_API', SHOP_MCP_AUTH_API_KEY: secret },
  });
  expect(JSON.parse(claudeDesktop)).toEqual({ mcpServers: { shop: started('YOUR_SECRET') } });
  expect(JSON.parse(cursor)).toEqual({ mcpServers: { shop: started(`\${env:SHOP_MCP_AUTH_API_KEY}`) } });
  expect(JSON.parse(vsCode)).toMatchObject({
    inputs: [{ type: 'promptString', id: 'SHOP_MCP_AUTH_API_KEY', password: true }],
    servers: { shop: { type: 'stdio', ...started(`\${input:SHOP_MCP_AUTH_API_KEY}`) } },
  });
});

test('the command for Claude Code survives a shell', async () => {
  const open = { ...server, baseUrl: { url: 'https://shop.test' }, securitySchemes: {} };
  const script = `claude() { printf '%s\\n' "$@"; }; ${clientConfigs(open, path).claudeCode}`;
  const { stdout } = await workspace().run('sh', ['-c', script]);
  expect(stdout.trimEnd().split('\n')).toEqual(['mcp', 'add', 'shop', '--', 'node', path]);
});

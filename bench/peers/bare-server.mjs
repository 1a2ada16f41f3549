// The floor: the least that a server on the official SDK and node:http can do. It checks nothing.
import { Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

// As in our servers, since an `import` would load all of undici.
const { Agent, get } = process.getBuiltinModule('node:http');
const agent = new Agent({ keepAlive: true });

function fetchOrder(id) {
  return new Promise((resolve, reject) => {
    get(`${process.argv[2]}/orders/${id}`, { agent }, (response) => {
      const chunks = [];
      response.on('data', (chunk) => chunks.push(chunk));
      response.on('end', () => resolve(Buffer.concat(chunks).toString()));
    }).on('error', reject);
  });
}

serveStdio(() => {
  const server = new Server({ name: 'bare', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({
    tools: [{ name: 'get_order', inputSchema: { type: 'object' } }],
  }));
  server.setRequestHandler('tools/call', async ({ params }) => {
    return { content: [{ type: 'text', text: await fetchOrder(params.arguments.id) }] };
  });
  return server;
});

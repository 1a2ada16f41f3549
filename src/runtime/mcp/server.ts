import { type CallToolResult, Server, type ServerContext, type Tool } from '@modelcontextprotocol/server';
import { listTools } from '../listing/listing.ts';
import type { CallContext, Service } from '../service.ts';
import type { Caller, ToolResult } from '../tools/tool.ts';

/** Cheap, because over HTTP there is one for each request. */
export function createMcpServer(service: Service, caller: Caller): Server {
  const { catalogue } = service;
  const { name, title, version } = catalogue.server;
  const server = new Server({ name, title, version }, { capabilities: { tools: {} } });

  server.setRequestHandler('tools/list', async () => ({
    tools: (await listTools(catalogue, caller)) as Tool[],
  }));
  server.setRequestHandler('tools/call', async ({ params }, request) => {
    return toolContent(
      await service.callTool(params.name, params.arguments ?? {}, callContext(request, caller)),
    );
  });
  return server;
}

function callContext({ mcpReq }: ServerContext, caller: Caller): CallContext {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { caller, signal: mcpReq.signal };
  return {
    caller,
    signal: mcpReq.signal,
    onProgress(progress) {
      // A client that has gone can't be told, and its call is being cancelled.
      mcpReq
        .notify({ method: 'notifications/progress', params: { progressToken, ...progress } })
        .catch(() => {});
    },
  };
}

function toolContent({ texts, images = [], isError }: ToolResult): CallToolResult {
  const content: CallToolResult['content'] = texts.map((text) => ({ type: 'text', text }));
  for (const { mediaType, base64 } of images)
    content.push({ type: 'image', mimeType: mediaType, data: base64 });
  return isError ? { content, isError } : { content };
}

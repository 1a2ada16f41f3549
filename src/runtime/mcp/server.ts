import type { Server } from '@modelcontextprotocol/server';
import type { Service } from '../service.ts';
import type { Caller } from '../tools/tool.ts';

/** Cheap, because over HTTP there is one for each request. */
export function createMcpServer(_service: Service, _caller: Caller): Server {
  throw new Error('not built yet');
}

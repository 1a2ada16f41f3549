import { Console } from 'node:console';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Service } from '../service.ts';
import { LOCAL_CALLER } from '../tools/tool.ts';
import { createMcpServer } from './server.ts';

/** Serves one client on standard input and output, and exits when it goes. */
export function startStdio(service: Service): void {
  // Standard output carries only the protocol, whatever a library or an extension logs.
  globalThis.console = new Console(process.stderr);
  serveStdio(() => createMcpServer(service, LOCAL_CALLER));

  // A timer or a socket left open by an extension must not keep the process alive.
  process.stdin.once('close', () => process.stdout.write('', () => process.exit(0)));
  process.stdout.once('error', () => process.exit(0));
}

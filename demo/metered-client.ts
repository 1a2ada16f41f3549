import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

/** A real MCP client that counts its calls, and the tokens (o200k) that a model would write and read. */
export async function connectMetered(nodeArguments: string[]) {
  const client = new Client({ name: 'shimwright-demo', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: nodeArguments }));
  const used = { calls: 0, tokens: 0 };

  async function call<Result>(name: string, args: Record<string, unknown> = {}): Promise<Result> {
    const { content, isError } = await client.callTool({ name, arguments: args });
    const texts = content.flatMap((block) => (block.type === 'text' ? [block.text] : []));
    if (isError) throw new Error(`${name} failed: ${texts.join('\n')}`);
    used.calls++;
    used.tokens += countTokens(name + JSON.stringify(args)) + countTokens(texts.join('\n'));
    return JSON.parse(texts[0] ?? 'null');
  }

  return { call, used, close: () => client.close() };
}

export type MeteredClient = Awaited<ReturnType<typeof connectMetered>>;

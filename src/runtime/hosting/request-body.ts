import type { IncomingMessage } from 'node:http';
import { Refusal } from './refusal.ts';

/** Reads a request's JSON once, for both the checks here and the SDK. */
export async function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<unknown> {
  const tooLarge = () =>
    new Refusal(413, `The request is over the limit of ${maxBytes} bytes (--max-body-bytes).`, {
      connection: 'close',
    });
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge();

  const chunks: Buffer[] = [];
  let size = 0;
  // Leaving the loop must not destroy the socket, or the refusal could not be sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new Refusal(400, 'The request body is not JSON.');
  }
}

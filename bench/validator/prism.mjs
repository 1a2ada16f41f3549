import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createRequire } from 'node:module';
import { installed } from '../support/paths.mjs';

/** Loads Prism's modules, and the libraries that it ships with. */
export const fromPrism = createRequire(installed('@stoplight/prism-http/package.json'));

const { getHttpOperationsFromSpec } = fromPrism('@stoplight/prism-http');
const { createServer } = fromPrism('@stoplight/prism-http-server');
const logger = fromPrism('pino')({ level: 'silent', customLevels: { success: 12 } });

const ACCEPTED = 'x-accepted';

/** Prism's objections to a request, from its reply. A warning, such as of a deprecated parameter, is none. */
function objectionsIn({ headers, bytes, status }) {
  if (ACCEPTED in headers) return [];
  const problem = bytes.length > 0 ? JSON.parse(bytes) : { title: `Status ${status}` };
  // The proxy says this only of a request that has passed validation.
  if (problem.title?.includes('does not support sending a GET/HEAD request with a message body')) return [];
  const violations = problem.validation ?? [{ message: problem.title }];
  return violations.filter(({ severity }) => severity !== 'Warning');
}

/** Prism's request handler catches nothing, so a request that makes it throw is never answered. */
export function onPrismCrash(listener) {
  process.on('uncaughtException', (error) => {
    if (!error?.stack?.includes('@stoplight')) throw error;
    listener(error);
  });
}

/** Prism as a validating proxy on loopback, in front of a server that takes anything. */
export async function startPrism(spec) {
  const operations = await getHttpOperationsFromSpec(spec);
  const sink = createHttpServer((request, response) => {
    request.resume().on('end', () => {
      response.writeHead(204, { [ACCEPTED]: 'yes' }).end();
    });
  });
  await once(sink.listen(0, '127.0.0.1'), 'listening');

  const config = {
    isProxy: true,
    upstream: new URL(`http://127.0.0.1:${sink.address().port}`),
    validateRequest: true,
    validateResponse: false,
    checkSecurity: true,
    errors: true,
    mock: { dynamic: false },
  };
  const prism = createServer(operations, { cors: false, config, components: { logger } });
  const url = await prism.listen(0, '127.0.0.1');
  async function close() {
    sink.close().closeAllConnections();
    await prism.close();
  }
  return { url, operations, objectionsIn, close };
}

import type { Environment, Limits, UpstreamOptions } from '../options/run-options.ts';
import type { ServerPlan } from '../plan/plan.ts';
import { Credentials } from './auth/credentials.ts';
import { encodeBody } from './body/encode.ts';
import { buildRequest, routeFinder } from './build.ts';
import { Connections } from './connections.ts';
import { Delivery, type Network } from './delivery.ts';
import { Gate } from './gate.ts';
import type { RequestHooks, Upstream } from './types.ts';
import { urlOf } from './wire.ts';

export interface UpstreamSetup {
  server: ServerPlan;
  options: Limits & UpstreamOptions;
  env: Environment;
  hooks: RequestHooks;
}

export function createUpstream(setup: UpstreamSetup): Upstream {
  const { server, options, env } = setup;
  const connections = new Connections(env, options.caFile);
  const credentials = new Credentials(setup, connections);
  const gate = new Gate(options.concurrency, options.rateLimit);
  const network: Network = { ...setup, connections, credentials, gate };
  const routeOf = routeFinder(server, options.baseUrl);

  return {
    async send(request, context) {
      const route = routeOf(request.operation);
      const wire = buildRequest(request, route);
      const mayHaveBody = !request.asDownload && (request.operation.body || request.inputs);
      const body = mayHaveBody && (await encodeBody(request, context.schemas));
      if (body) {
        wire.body = body.bytes;
        // A caller may refine the type through a parameter, but only we know a multipart body's boundary.
        const isOurs = request.operation.body?.format === 'multipart' || !wire.headers['content-type'];
        if (isOurs) wire.headers['content-type'] = body.contentType;
      }
      return new Delivery(network, request, context, route.base, wire).run();
    },
    preview(request, context) {
      const wire = buildRequest(request, routeOf(request.operation));
      return {
        method: wire.method,
        url: credentials.keyring(context.credentials).withoutSecrets(urlOf(wire)),
      };
    },
    redact: (text, given) => credentials.keyring(given).secrets.redact(text),
    withoutSecrets: (url, given) => credentials.keyring(given).withoutSecrets(url),
    async close() {
      gate.close();
      await connections.close();
    },
  };
}
